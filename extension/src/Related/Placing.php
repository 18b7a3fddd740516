<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Html\Html;
use MediaWiki\Message\Message;
use MediaWiki\Parser\Parser;
use MediaWiki\Title\Title;

/** What the parser functions that place a list on a page share. They return wikitext, which every parser can take. */
class Placing {

	/** Bounds how long a list outlasts a change of which no hook tells. */
	private const CACHE_SECONDS = 3600;

	public static function limitCaching( Parser $parser ): void {
		// Old revisions have a cache of their own, which touching the page does not clear.
		$revision = $parser->getRevisionId();
		$isOld = $revision && $revision !== Title::newFromPageReference( $parser->getPage() )->getLatestRevID();
		$parser->getOutput()->updateCacheExpiry( $isOld ? 0 : self::CACHE_SECONDS );
	}

	public static function frame( string $class, string $label, string $wikitext ): string {
		// The role also keeps the sidecar from taking the list for the page's prose.
		$attributes = [ 'class' => "$class navigation-not-searchable", 'role' => 'navigation', 'aria-label' => $label ];
		return Html::rawElement( 'div', $attributes, $wikitext );
	}

	public static function link( Title $target, string $label ): string {
		// A link's target is decoded once, so a percent sign stays one.
		$title = strtr( $target->getPrefixedText(), [ '%' => '%25' ] );
		return "[[:$title|<bdi>" . wfEscapeWikiText( $label ) . '</bdi>]]';
	}

	public static function error( Parser $parser, string $trackingCategory, Message $message ): string {
		$parser->addTrackingCategory( $trackingCategory );
		return Html::rawElement( 'strong', [ 'class' => 'error' ], wfEscapeWikiText( $message->text() ) );
	}
}
