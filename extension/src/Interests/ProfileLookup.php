<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

use MediaWiki\Extension\Footpath\Outbox\MemberEvents;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Recording\ReaderScreen;
use MediaWiki\Extension\Footpath\Service\Profile;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Request\WebRequest;
use MediaWiki\User\User;
use MediaWiki\User\UserIdentity;

/** Gathers what the query service is told about a reader, and decides whether it is told anything. */
class ProfileLookup {

	public function __construct(
		private readonly Settings $settings,
		private readonly ReaderScreen $screen,
		private readonly StatementStore $corrections,
		private readonly StatementStore $ratings,
		private readonly Outbox $outbox
	) {
	}

	/** For suggestions that the reader did not ask for. Null for anyone whose reading would not be recorded. */
	public function ifAllowed( User $reader, WebRequest $request ): ?Profile {
		if ( !$this->settings->record || $this->screen->refusalOf( $reader, $request ) ) {
			return null;
		}
		if ( !$reader->isNamed() ) {
			return new Profile();
		}
		// A tool that acts for the member needs the grant for private information.
		return $reader->isAllowed( 'viewmyprivateinfo' ) ? $this->of( $reader ) : null;
	}

	/** The waiting `forget` events are the only record of a removal, so it is gone once the sidecar has acted. */
	public function of( UserIdentity $member ): Profile {
		$forgotten = array_fill_keys( $this->outbox->about( $member )->pagesToForget(), Profile::REMOVED );
		$erasing = isset( $forgotten[MemberEvents::ALL_PAGES] );
		unset( $forgotten[MemberEvents::ALL_PAGES] );
		$statements = $this->corrections->latest( $member, Profile::MAX_STATEMENTS )
			+ $this->ratings->latest( $member, Profile::MAX_STATEMENTS );
		uasort( $statements, static fn ( Statement $a, Statement $b ) => $b->time <=> $a->time );
		// Removing a page deletes its statements, so any that exists came later.
		$levels = array_map( static fn ( Statement $statement ) => $statement->level, $statements );
		return new Profile(
			$erasing ? 0 : $member->getId(),
			array_replace( $forgotten, $levels ),
			$this->screen->erasedAt( $member )
		);
	}
}
