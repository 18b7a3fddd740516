<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Hook\ParserFirstCallInitHook;
use MediaWiki\Parser\Parser;
use MediaWiki\Title\Title;

/** {{#footpath-about:Anchor}} links a topic to a section. It names no page, so it survives a move. */
class WikitextHandler implements ParserFirstCallInitHook {

	/** Here, so that a page view need load no other class for it. */
	public const FUNCTION = 'footpath-about';

	/** @inheritDoc */
	public function onParserFirstCallInit( $parser ): void {
		$parser->setFunctionHook( self::FUNCTION, self::about( ... ) );
	}

	private static function about( Parser $parser, string $argument = '' ): string {
		$page = Title::newFromPageReference( $parser->getPage() )->getSubjectPage();
		// An archive is a subpage of the talk page, and the subject has no such subpage.
		if ( $parser->getTitle()->isSubpage() && $parser->incrementExpensiveFunctionCount() && !$page->exists() ) {
			$page = $parser->getTitle()->getBaseTitle()->getSubjectPage();
		}
		$anchor = Topics::anchor( $parser->killMarkers( $argument ) );
		$link = static fn ( string $target, string $label ) =>
			'[[:' . wfEscapeWikiText( $page->getPrefixedText() ) . "$target|" . wfEscapeWikiText( $label ) . ']]';
		$whole = $link( '', $page->getPrefixedText() );
		$words = $anchor === ''
			? $parser->msg( 'footpath-about-page', $whole )
			: $parser->msg( 'footpath-about-section', $whole, $link(
				'#' . wfEscapeWikiText( $anchor ), strtr( $anchor, '_', ' ' )
			) );
		return '<span class="footpath-about" id="' . Topics::id( $anchor ) . '">' . $words->plain() . '</span>';
	}
}
