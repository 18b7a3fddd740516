<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Extension\Footpath\ArticleView;
use MediaWiki\Extension\Footpath\BelowArticleHandler;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\SidebarBeforeOutputHook;
use MediaWiki\Linker\LinkRenderer;
use MediaWiki\MediaWikiServices;
use MediaWiki\Output\Hook\OutputPageCheckLastModifiedHook;
use MediaWiki\Output\Hook\OutputPageParserOutputHook;
use MediaWiki\Page\Hook\ArticleViewFooterHook;
use Skin;

/** Puts the box on article views, outside the parser output. */
class BoxHandler extends BelowArticleHandler implements
	ArticleViewFooterHook,
	OutputPageCheckLastModifiedHook,
	OutputPageParserOutputHook,
	SidebarBeforeOutputHook
{

	public const CHOICES = 'footpath-choices';
	private const ENTRIES = 'footpath-entries';
	private const TOPIC = 'footpath-topic';

	public function __construct(
		private readonly Settings $settings,
		private readonly BoxLookup $boxes,
		private readonly LinkRenderer $links
	) {
	}

	/** @inheritDoc */
	public function onOutputPageCheckLastModified( &$modifiedTimes, $out ): void {
		$title = $out->getTitle();
		$changed = $title ? $this->boxes->changed( $out->getAuthority(), $title ) : 0;
		if ( !$changed ) {
			return;
		}
		// A copy dated in the second of the change may be from just before it. Until that second is over the date
		// below lies in the future, and must not be sent.
		$modifiedTimes['footpath'] = wfTimestamp( TS_MW, $changed + 1 );
		if ( $changed >= time() ) {
			$out->disableClientCache();
		}
	}

	/** @inheritDoc */
	public function onOutputPageParserOutput( $outputPage, $parserOutput ): void {
		$choices = Choices::in( $parserOutput );
		// Interface messages pass through this hook too, and must not undo the article's choices.
		if ( !$choices->isEmpty() ) {
			$outputPage->setProperty( self::CHOICES, $choices );
		}
	}

	/** @inheritDoc */
	public function onArticleViewFooter( $article, $patrolFooterShown ): void {
		$context = $article->getContext();
		$reader = $context->getAuthority();
		if ( !ArticleView::isOfLatestText( $context ) || $this->boxes->isHiddenBy( $reader ) ) {
			return;
		}
		$out = $context->getOutput();
		$choices = $out->getProperty( self::CHOICES ) ?? new Choices();
		$entries = $this->boxes->entries( $reader, $article->getTitle(), $choices );
		$out->setProperty( self::ENTRIES, $entries );
		if ( $entries && $context->getConfig()->get( 'FootpathTopics' ) && $reader->isAllowed( 'read' ) ) {
			$topics = MediaWikiServices::getInstance()->getService( 'Footpath.TopicNames' );
			$out->setProperty( self::TOPIC, $topics->mainOf( $article->getTitle()->getId() ) );
		}
		if ( $article->isFileCacheable() ) {
			// Fetched here so that all other page views are spared building it.
			MediaWikiServices::getInstance()->getService( 'Footpath.FileCacheGuard' )
				->checkAfterSending( $reader, $article->getTitle(), $choices, $entries );
		}
		if ( $entries && $this->goesBelow( $context->getSkin() ) ) {
			$out->addModuleStyles( 'ext.footpath.box' );
			$out->addModuleStyles( $this->settings->preview ? 'ext.footpath.preview' : [] );
		}
	}

	/** @inheritDoc */
	public function onSidebarBeforeOutput( $skin, &$sidebar ): void {
		$entries = $skin->getOutput()->getProperty( self::ENTRIES );
		if ( $entries && $this->settings->sidebar ) {
			// Vector 2022 moves the toolbox, and all that follows it, into its menu of tools.
			$toolbox = array_search( 'TOOLBOX', array_keys( $sidebar ), true );
			$before = array_slice( $sidebar, 0, $toolbox === false ? null : $toolbox, true );
			$sidebar = $before + $this->renderer( $skin )->sidebar( $entries ) + $sidebar;
		}
	}

	protected function html( Skin $skin ): string {
		$entries = $skin->getOutput()->getProperty( self::ENTRIES );
		if ( !$entries || !$this->goesBelow( $skin ) ) {
			return '';
		}
		$language = $skin->getLanguage();
		return $this->renderer( $skin )
			->box( $entries, [ 'lang' => $language->getHtmlCode(), 'dir' => $language->getDir() ] );
	}

	/** Minerva shows no extension's sidebar section. */
	private function goesBelow( Skin $skin ): bool {
		return $this->settings->below || $skin->getSkinName() === 'minerva';
	}

	private function renderer( Skin $skin ): BoxRenderer {
		$topics = $skin->getOutput()->getProperty( self::TOPIC ) ?? [];
		return new BoxRenderer( $this->links, $skin, $this->settings->preview, $topics );
	}
}
