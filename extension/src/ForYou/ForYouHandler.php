<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\ForYou;

use MediaWiki\Extension\Footpath\ArticleView;
use MediaWiki\Extension\Footpath\BelowArticleHandler;
use MediaWiki\Extension\Footpath\Related\BoxHandler;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Page\Hook\ArticleViewFooterHook;
use MediaWiki\User\Options\UserOptionsLookup;
use Skin;

/** Marks the place that the browser fills once it is scrolled to. The mark is the same for all, so pages cache. */
class ForYouHandler extends BelowArticleHandler implements ArticleViewFooterHook {

	public const HIDE_PREFERENCE = 'footpath-hide-foryou';
	private const OFFERED = 'footpath-foryou';

	public function __construct(
		private readonly Settings $settings,
		private readonly UserOptionsLookup $preferences
	) {
	}

	/** @inheritDoc */
	public function onArticleViewFooter( $article, $patrolFooterShown ): void {
		$context = $article->getContext();
		$out = $context->getOutput();
		if (
			$this->settings->forYou &&
			$this->settings->suggestsIn( $article->getTitle()->getNamespace() ) &&
			$this->settings->showsTo( $context->getAuthority() ) &&
			ArticleView::isOfLatestText( $context ) &&
			!$out->getProperty( BoxHandler::CHOICES )?->boxOff &&
			!$this->preferences->getBoolOption( $context->getUser(), self::HIDE_PREFERENCE )
		) {
			$out->setProperty( self::OFFERED, true );
			$out->addModules( 'ext.footpath.lazy' );
			$out->addModuleStyles( $this->settings->preview ? 'ext.footpath.preview' : [] );
		}
	}

	protected function html( Skin $skin ): string {
		return $skin->getOutput()->getProperty( self::OFFERED )
			? '<div id="footpath-foryou" data-footpath-module="ext.footpath.foryou"></div>'
			: '';
	}
}
