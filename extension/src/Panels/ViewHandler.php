<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Extension\Footpath\ArticleView;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\MediaWikiServices;
use MediaWiki\Output\Hook\OutputPageBeforeHTMLHook;
use MediaWiki\Output\Hook\OutputPageParserOutputHook;

/** Puts the live panel in the place of its outline, when the latest text of its page is viewed. */
class ViewHandler implements OutputPageBeforeHTMLHook, OutputPageParserOutputHook {

	private const ITEMS = 'footpath-panel-items';
	private const OUTLINE = '#<div [^<>]*\b' . WikitextHandler::MARK . '="1"[^<>]*>.*?</div>#s';

	public function __construct( private readonly Tables $tables ) {
	}

	/** @inheritDoc */
	public function onOutputPageParserOutput( $outputPage, $parserOutput ): void {
		$items = WikitextHandler::itemsIn( $parserOutput );
		if ( $items ) {
			$outputPage->setProperty( self::ITEMS, $items );
		}
	}

	/** @inheritDoc */
	public function onOutputPageBeforeHTML( $out, &$text ): void {
		$items = $out->getProperty( self::ITEMS );
		if ( !$items || !$out->isArticle() || !ArticleView::isOfLatestText( $out ) || !$this->tables->exist() ) {
			return;
		}
		if ( $out->getRequest()->getCheck( 'diff' ) ) {
			return;
		}
		// Fetched here so that other pages are spared building it.
		$panel = MediaWikiServices::getInstance()->getService( 'Footpath.PanelView' );
		$text = preg_replace_callback( self::OUTLINE, static fn () => $panel->html( $out, $items ), $text, 1 );
	}
}
