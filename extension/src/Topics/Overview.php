<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Demand\OrdinaryEdit;
use MediaWiki\Title\Title;
use StatusValue;

/** How a topic's own page starts. */
class Overview {

	/** @return Title[] The best first */
	public static function titlesFor( Topic $topic, string $name ): array {
		$title = static fn ( string $key, string $subject ) =>
			wfMessage( "footpath-topics-title-$key" )->plaintextParams( $subject )->inContentLanguage()->text();
		return array_values( array_filter( array_map(
			static fn ( string $text ) => Title::makeTitleSafe( NS_MAIN, strtr( $text, '#', ' ' ) ),
			[ $name, $title( 'taken', $name ), $title( 'plain', (string)$topic->id ) ]
		) ) );
	}

	/** @param Title[] $titles */
	public static function firstFree( array $titles ): Title {
		foreach ( $titles as $title ) {
			if ( !$title->exists() ) {
				break;
			}
		}
		return $title;
	}

	/** Opens the editor with a start for the text. */
	public static function editorQuery( Topic $topic, string $name ): array {
		return [
			'action' => 'edit',
			'preload' => 'MediaWiki:Footpath-topics-preload',
			'preloadparams' => [ $topic->id, wfEscapeWikiText( $name ) ],
		];
	}

	/** Creates the page as the requesting user. */
	public static function create( IContextSource $context, Title $page, Topic $topic, string $name ): StatusValue {
		$name = wfEscapeWikiText( $name );
		$text = $context->msg( 'footpath-topics-overview-text', $topic->id, $name )->inContentLanguage()->plain();
		$summary = $context->msg( 'footpath-topics-summary-page', $topic->id );
		return OrdinaryEdit::save( $context, $page, $summary, [ 'text' => $text, 'createonly' => 1 ] );
	}
}
