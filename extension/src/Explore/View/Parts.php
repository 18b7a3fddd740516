<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\View;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Explore\Document;
use MediaWiki\Extension\Footpath\Explore\Step;
use MediaWiki\Extension\Footpath\Explore\WebAddress;
use MediaWiki\Html\Html;
use MediaWiki\Linker\LinkRenderer;
use MediaWiki\Message\Message;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** The small pieces of HTML that Explore and saved research share. */
class Parts {

	/** Search engines refuse long queries. */
	private const MAX_SEARCH = 250;

	public function __construct( public readonly IContextSource $context, private readonly LinkRenderer $links ) {
	}

	public function msg( string $key ): Message {
		return $this->context->msg( $key );
	}

	public function error( string $key, int ...$numbers ): string {
		return Html::errorBox( $this->msg( $key )->numParams( ...$numbers )->escaped() );
	}

	public function hint( string $key ): string {
		return Html::element( 'p', [ 'class' => 'footpath-explore-hint' ], $this->msg( $key )->text() );
	}

	public function heading( string $key ): string {
		return Html::element( 'h2', [], $this->msg( $key )->text() );
	}

	/** @param string[] $items HTML */
	public static function list( string $class, array $items, string $tag = 'ul' ): string {
		$wrapped = array_map( static fn ( string $item ) => "<li>$item</li>", $items );
		return $items ? Html::rawElement( $tag, [ 'class' => $class ], implode( $wrapped ) ) : '';
	}

	public static function isolated( string $text ): string {
		return Html::element( 'bdi', [], $text );
	}

	/**
	 * Written out for the reason that SubmitButton gives.
	 *
	 * @param string $group Once this button is gone, the script gives the focus to the one in its place in the group
	 */
	public static function step( string $step, string $group, string $html, array $attributes = [] ): string {
		$attributes += [ 'name' => Step::FIELD, 'value' => $step, 'data-group' => $group ];
		return '<button' . Html::expandAttributes( $attributes ) . ">$html</button>";
	}

	public function link( Title $page, string $text, array $attributes = [], array $query = [] ): string {
		return Html::rawElement( 'bdi', [], $this->links->makePreloadedLink( $page, $text, '', $attributes, $query ) );
	}

	public function userLink( string $name ): string {
		return $this->link( SpecialPage::getTitleFor( 'Contributions', $name ), $name );
	}

	public static function outsideLink( WebAddress $address, string $text ): string {
		$attributes = [ 'class' => 'external', 'rel' => 'nofollow noreferrer', 'href' => $address->url ];
		return Html::rawElement( 'a', $attributes, self::isolated( $text ) );
	}

	public function name( Document $document ): string {
		return $document->target ? $document->name : $this->msg( 'footpath-explore-outside-unnamed' )->text();
	}

	public function document( Document $document ): string {
		$target = $document->target;
		return match ( true ) {
			$target instanceof Title => $this->link( $target, $document->name ),
			$target instanceof WebAddress => self::outsideLink( $target, $document->name ) . ' ' . Html::rawElement(
				'span',
				[ 'class' => 'footpath-explore-host' ],
				$this->msg( 'footpath-explore-outside' )->rawParams( self::isolated( $target->host ) )->escaped()
			),
			default => htmlspecialchars( $this->name( $document ) ),
		};
	}

	public function wikiSearch( string $text ): string {
		return $this->link(
			SpecialPage::getTitleFor( 'Search' ),
			$this->msg( $text === '' ? 'footpath-explore-wiki-search' : 'footpath-explore-wiki-search-words' )->text(),
			[],
			[ 'search' => mb_substr( preg_replace( '/\s+/u', ' ', $text ), 0, self::MAX_SEARCH ), 'fulltext' => 1 ]
		);
	}
}
