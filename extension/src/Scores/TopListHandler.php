<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\Related\Placing;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\ParserFirstCallInitHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\Message\Message;
use MediaWiki\Parser\Parser;

/** {{#footpath-top:measure|length}} */
class TopListHandler implements ParserFirstCallInitHook {

	private const DEFAULT_LENGTH = 10;

	public function __construct( private readonly Settings $settings, private readonly Tables $tables ) {
	}

	/** @inheritDoc */
	public function onParserFirstCallInit( $parser ): void {
		$parser->setFunctionHook( 'footpath-top', $this->render( ... ) );
	}

	/** Returns wikitext, which every parser can take. */
	private function render( Parser $parser, string $name = '', string $length = '' ): string {
		$measure = Measure::tryFrom( $name === '' ? Measure::Score->value : strtolower( $name ) );
		$count = filter_var( $length === '' ? self::DEFAULT_LENGTH : $length, FILTER_VALIDATE_INT );
		if ( !$measure ) {
			$names = $parser->getTargetLanguage()->commaList( array_column( Measure::cases(), 'value' ) );
			return self::error( $parser, $parser->msg( 'footpath-top-bad-measure' )
				->plaintextParams( $parser->killMarkers( $name ), $names ) );
		}
		if ( $count < 1 || $count > TopList::MAX_LENGTH ) {
			return self::error( $parser, $parser->msg( 'footpath-top-bad-length' )->numParams( TopList::MAX_LENGTH ) );
		}
		$output = $parser->getOutput();
		$output->setUnsortedPageProperty( $measure->property() );
		if ( !$this->settings->scores || !$this->tables->exist() || !$parser->incrementExpensiveFunctionCount() ) {
			return '';
		}
		Placing::limitCaching( $parser );
		$output->addModuleStyles( [ 'ext.footpath.top' ] );
		// Not injected: every request that parses a message builds this handler, and few need a list.
		$pages = MediaWikiServices::getInstance()->getService( 'Footpath.TopList' )
			->by( $measure, $count, $parser->getPage() );
		return Placing::frame(
			'footpath-top',
			$parser->msg( 'footpath-top-label', $parser->msg( $measure->label() )->text() )->text(),
			$pages
				? self::items( $parser, $measure, $pages )
				: wfEscapeWikiText( $parser->msg( 'footpath-top-empty' )->text() )
		);
	}

	/** @param RankedPage[] $pages */
	private static function items( Parser $parser, Measure $measure, array $pages ): string {
		$formatter = new FigureFormatter( $parser->msg( ... ), $parser->getTargetLanguage() );
		$items = '';
		foreach ( $pages as $page ) {
			$link = Placing::link( $page->title, $page->title->getPrefixedText() );
			$figure = wfEscapeWikiText( $formatter->labelled( $measure, $page->figures ) );
			$items .= "<li>$link <span class=\"footpath-top-figure\">$figure</span></li>";
		}
		return "<ol>$items</ol>";
	}

	private static function error( Parser $parser, Message $message ): string {
		return Placing::error( $parser, 'footpath-top-error-category', $message );
	}
}
