<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Content\WikitextContent;
use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\Page\WikiPageFactory;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Parser\ParserOutput;
use MediaWiki\Parser\Sanitizer;
use MediaWiki\Title\Title;

/** Finds sections by their anchors, which outlast edits elsewhere on the page as their numbers do not. */
class SectionLookup {

	public function __construct(
		private readonly WikiPageFactory $pages,
		private readonly ParserOutputAccess $renderings
	) {
	}

	/** It reads the HTML, because a page with __NOTOC__ has no list of sections. */
	public function heading( Title $page, string $anchor ): ?string {
		$html = $this->render( $page )
			?->runOutputPipeline( ParserOptions::newFromAnon(), [ 'enableSectionEditLinks' => false ] )
			->getContentHolderText();
		return Headings::in( $html ?? '' )[$anchor] ?? null;
	}

	public function topic( Title $talk, string $anchor ): ?Topic {
		$content = $this->pages->newFromTitle( $talk )->getContent();
		if ( !$content instanceof WikitextContent ) {
			return null;
		}
		foreach ( $this->render( $talk )?->getTOCData()?->getSections() ?? [] as $section ) {
			// A transcluded section has an index such as T-1.
			if ( $section->anchor === $anchor && ctype_digit( $section->index ) ) {
				$text = $content->getSection( $section->index );
				return $text ? new Topic(
					$talk->createFragmentTarget( $anchor ),
					Sanitizer::stripAllTags( $section->line ),
					$section->index,
					$text->getText()
				) : null;
			}
		}
		return null;
	}

	private function render( Title $page ): ?ParserOutput {
		$status = $this->renderings
			->getParserOutput( $this->pages->newFromTitle( $page ), ParserOptions::newFromAnon() );
		return $status->isOK() ? $status->getValue() : null;
	}
}
