<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Rating;

use MediaWiki\Extension\Footpath\ArticleView;
use MediaWiki\Extension\Footpath\BelowArticleHandler;
use MediaWiki\MediaWikiServices;
use MediaWiki\Page\Hook\ArticleViewFooterHook;
use Skin;

/** Puts the rating form under articles, for the members who may use it. Their pages are in no shared cache. */
class RatingHandler extends BelowArticleHandler implements ArticleViewFooterHook {

	private const FORM = 'footpath-rating';

	/** @inheritDoc */
	public function onArticleViewFooter( $article, $patrolFooterShown ): void {
		$context = $article->getContext();
		$user = $context->getUser();
		if ( !$user->isNamed() || !ArticleView::isOfLatestText( $context ) ) {
			return;
		}
		// Fetched here so that anonymous views are spared building them.
		$services = MediaWikiServices::getInstance();
		$page = $article->getTitle();
		// The FAQ's pages have forms of their own.
		$isOfFaq = $services->getService( 'Footpath.Settings' )->isFaqNamespace( $page->getNamespace() );
		if ( !$isOfFaq && !$services->getService( 'Footpath.RatingPolicy' )->refusalOf( $user, $page ) ) {
			$rating = $services->getService( 'Footpath.Ratings' )->level( $user, $page->getId() );
			$context->getOutput()->setProperty( self::FORM, RatingForm::html( $context, $page, $rating ) );
		}
	}

	protected function html( Skin $skin ): string {
		return $skin->getOutput()->getProperty( self::FORM ) ?? '';
	}
}
