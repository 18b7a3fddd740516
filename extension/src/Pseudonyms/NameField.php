<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Context\IContextSource;
use MediaWiki\Html\Html;
use MediaWiki\User\UserIdentityLookup;

/** The part of a form that says, and lets a member choose, which name a post will carry. */
class NameField {

	public const KEY = 'footpath-as';
	public const PARAMETER = 'wp' . self::KEY;
	public const SELF = 'self';
	public const PREFIX = 'pseudonym:';
	private const OTHERS = 3;

	public function __construct(
		private readonly PseudonymPolicy $policy,
		private readonly PseudonymStore $store,
		private readonly UserIdentityLookup $users
	) {
	}

	/** @return array[] For HTMLForm */
	public function describe( IContextSource $context, int $threadPageId, bool $critical ): array {
		$member = $context->getUser();
		$field = [ 'label-message' => 'footpath-as', 'cssclass' => 'footpath-as' ];
		if ( !$this->policy->offersTo( $member ) ) {
			$name = $member->isRegistered()
				? Html::element( 'bdi', [], $member->getName() )
				: $context->msg( 'footpath-as-anonymous' )->escaped();
			return [ self::KEY => [ 'type' => 'info', 'raw' => true, 'default' => $name ] + $field ];
		}
		$here = $this->store->usedOn( $member, [ $threadPageId ] );
		$elsewhere = array_filter(
			$this->store->recent( $member, self::OTHERS ),
			static fn ( Pseudonym $pseudonym ) => !$pseudonym->claimed && $pseudonym->edits
		);
		$names = static fn ( array $pseudonyms, string $kind ) => array_fill_keys(
			array_map( static fn ( Pseudonym $one ) => $one->account->getName(), $pseudonyms ),
			$kind
		);
		$others = $names( $elsewhere, 'other' );
		$kinds = $names( $here, 'thread' );
		$sent = $this->sentName( $context, $kinds + $others );
		$kinds = $kinds ?: [ $sent ?? $this->freeName() => 'new' ];
		$default = $critical || $here ? self::PREFIX . array_key_first( $kinds ) : self::SELF;
		$options = [ $this->label( $context, 'self', $member->getName() ) => self::SELF ];
		foreach ( $kinds + ( $sent ? [ $sent => 'new' ] : [] ) + $others as $name => $kind ) {
			$options[$this->label( $context, $kind, $name )] = self::PREFIX . $name;
		}
		return [ self::KEY => [
			'type' => 'radio',
			'options' => $options,
			'default' => $default,
			'help-message' => 'footpath-as-help',
		] + $field ];
	}

	/** @return ?string The pseudonym's name, or null for the member's own */
	public static function chosen( IContextSource $context, array $formData ): ?string {
		// If pseudonyms were turned off while the form was open, only the request still shows the choice.
		foreach ( [ $formData[self::KEY] ?? '', $context->getRequest()->getText( self::PARAMETER ) ] as $value ) {
			if ( str_starts_with( $value, self::PREFIX ) ) {
				return substr( $value, strlen( self::PREFIX ) );
			}
		}
		return null;
	}

	/** The new name that the member's own form offered. One planted by a link would show who followed that link. */
	private function sentName( IContextSource $context, array $known ): ?string {
		$name = self::chosen( $context, [] );
		if ( $name === null || isset( $known[$name] ) || !Names::fits( $name )
			|| !$context->getRequest()->wasPosted() || !$context->getCsrfTokenSet()->matchTokenField()
		) {
			return null;
		}
		$own = $this->store->named( $context->getUser(), $name );
		return ( $own ? !$own->claimed : !$this->users->getUserIdentityByName( $name ) ) ? $name : null;
	}

	private function freeName(): string {
		do {
			$name = Names::draw();
		} while ( $this->users->getUserIdentityByName( $name ) );
		return $name;
	}

	private function label( IContextSource $context, string $kind, string $name ): string {
		return $context->msg( "footpath-as-$kind" )
			->rawParams( Html::rawElement( 'strong', [], Html::element( 'bdi', [], $name ) ) )->escaped();
	}
}
