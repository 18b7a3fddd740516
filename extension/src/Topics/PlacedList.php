<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Extension\Footpath\Related\Placing;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Visibility\EveryReader;
use MediaWiki\Parser\Parser;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;

/** What {{#footpath-topic:}} lists: only pages that every reader may read, since one rendering is cached for all. */
class PlacedList {

	public function __construct(
		private readonly TopicStore $topics,
		private readonly PageLookup $pages,
		private readonly EveryReader $everyReader
	) {
	}

	public function wikitext( Parser $parser, int $id, int $length ): string {
		$tree = $this->topics->tree( latest: true );
		$reader = $this->everyReader->of( $parser->getPage() );
		// Names are learned from the whole wiki, which is closed to a private one's strangers.
		$topic = $reader->isAllowed( 'read' ) ? $tree->shown( $id ) : null;
		if ( !$topic ) {
			return self::frame( $parser, $parser->msg( 'footpath-topics-placed-none' )->plain() );
		}
		$parser->getOutput()->addModuleStyles( [ 'ext.footpath.demand.placed' ] );
		$text = $this->items( $parser, $reader, $tree->leaves( $topic ), false, $length );
		$questions = $this->items( $parser, $reader, $tree->leaves( $topic ), true, $length );
		if ( $questions !== '' ) {
			$heading = wfEscapeWikiText( $parser->msg( 'footpath-topics-questions' )->text() );
			$text .= "<p class=\"footpath-placed-group\">$heading</p>$questions";
		}
		$more = $parser->msg( 'footpath-topics-placed-more' )->plaintextParams( $tree->name( $topic ) )->text();
		return self::frame( $parser, "$text<p>" . Placing::link( Topic::specialPage( $id ), $more ) . '</p>' );
	}

	/** @param int[] $topicIds */
	private function items( Parser $parser, Authority $reader, array $topicIds, bool $questions, int $length ): string {
		$slice = $this->pages->slice( $topicIds, $questions, $reader, new Paging( $length + 1 ), latest: true );
		$others = array_filter(
			array_column( $slice->items, 'title' ),
			static fn ( Title $page ) => !$page->isSamePageAs( $parser->getPage() )
		);
		$items = '';
		foreach ( array_slice( $others, 0, $length ) as $page ) {
			$link = Placing::link( $page, $questions ? $page->getText() : $page->getPrefixedText() );
			$items .= "<li>$link</li>";
		}
		return $items === '' ? '' : "<ul>$items</ul>";
	}

	/** The sidecar learns no links from an element whose first class is footpath-top. */
	private static function frame( Parser $parser, string $wikitext ): string {
		$label = $parser->msg( 'footpath-topics-placed-label' )->text();
		return Placing::frame( 'footpath-top footpath-placed-topic', $label, $wikitext );
	}
}
