<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Extension\Footpath\ArticleView;
use MediaWiki\Extension\Footpath\BelowArticleHandler;
use MediaWiki\Extension\Footpath\Related\BoxLookup;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Page\Hook\ArticleViewFooterHook;
use Skin;

/**
 * Gives articles the script that asks for a trial's lists. The HTML is the same for all readers, and whether or not a
 * trial is running, so no cache can hold an arm and none needs purging.
 */
class ViewHandler extends BelowArticleHandler implements ArticleViewFooterHook {

	private const OFFERED = 'footpath-trials';

	public function __construct( private readonly Settings $settings, private readonly BoxLookup $boxes ) {
	}

	/** @inheritDoc */
	public function onArticleViewFooter( $article, $patrolFooterShown ): void {
		$context = $article->getContext();
		if (
			$this->settings->record &&
			$this->settings->suggestsIn( $article->getTitle()->getNamespace() ) &&
			$this->settings->showsTo( $context->getAuthority() ) &&
			ArticleView::isOfLatestText( $context ) &&
			!$this->boxes->isHiddenBy( $context->getAuthority() )
		) {
			$out = $context->getOutput();
			$out->setProperty( self::OFFERED, true );
			$out->addModules( 'ext.footpath.trials' );
			$out->addModuleStyles( 'ext.footpath.trials.curtain' );
		}
	}

	protected function html( Skin $skin ): string {
		return $skin->getOutput()->getProperty( self::OFFERED ) ? '<div id="footpath-kin"></div>' : '';
	}
}
