<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Cache\Hook\HTMLFileCache__useFileCacheHook;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\ArticleView;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Html\Html;
use MediaWiki\MediaWikiServices;
use MediaWiki\Output\Hook\OutputPageCheckLastModifiedHook;
use MediaWiki\Page\Hook\ArticleViewFooterHook;
use MediaWiki\Title\Title;

/**
 * Adds the discussion to the pages of the FAQ, outside the parser output. It depends on many pages, accounts and
 * rights, any of which may have to vanish at once, so no copy of the whole page is kept anywhere.
 */
class ViewHandler implements ArticleViewFooterHook, HTMLFileCache__useFileCacheHook, OutputPageCheckLastModifiedHook {

	public function __construct( private readonly Settings $settings, private readonly Namespaces $namespaces ) {
	}

	/** @inheritDoc */
	// phpcs:ignore PSR1.Methods.CamelCapsMethodName.NotCamelCaps
	public function onHTMLFileCache__useFileCache( $context ): bool {
		return !$this->concerns( $context->getTitle() );
	}

	/** @inheritDoc */
	public function onOutputPageCheckLastModified( &$modifiedTimes, $out ): void {
		if ( $this->concerns( $out->getTitle() ) ) {
			$modifiedTimes['footpath-faq'] = wfTimestamp( TS_MW, time() + 2 );
			$out->disableClientCache();
		}
	}

	/** @inheritDoc */
	public function onArticleViewFooter( $article, $patrolFooterShown ): void {
		$context = $article->getContext();
		if ( !$this->concerns( $article->getTitle() ) || !ArticleView::isOfLatestText( $context ) ) {
			return;
		}
		$out = $context->getOutput();
		$out->disableClientCache();
		// Fetched here so that all other page views are spared building them.
		$services = MediaWikiServices::getInstance();
		$contributions = $services->getService( 'Footpath.ContributionLookup' );
		$root = $contributions->one( $context->getAuthority(), $article->getTitle()->getId() );
		if ( $root && $root->kind !== Kind::Question ) {
			self::nameTargets( $context, $root, $contributions->targetsOf( $context->getAuthority(), $root->id ) );
		}
		if ( !$root || !$this->settings->faq ) {
			return;
		}
		$discussion = $services->getService( 'Footpath.DiscussionLookup' )->from( $context->getAuthority(), $root );
		$stake = $services->getService( 'Footpath.StakeLookup' )->of( $context->getUser(), $discussion );
		foreach ( $discussion->bodies as $body ) {
			$body->addModulesTo( $out );
		}
		// MediaWiki lets other sites frame an article, and a member's buttons here act at one click.
		if ( $context->getUser()->isRegistered() ) {
			$out->getMetadata()->setPreventClickjacking( true );
		}
		$out->addBodyClasses( $root->credit ? 'footpath-imported' : [] );
		$out->addModuleStyles( 'ext.footpath.faq' );
		$out->addModules( $stake->ratings ? 'ext.footpath.rating' : [] );
		$out->addHTML( ( new DiscussionRenderer( $context, $discussion, $stake ) )->render() );
	}

	/** @param Contribution[] $targets */
	private static function nameTargets( IContextSource $context, Contribution $root, array $targets ): void {
		$links = array_map( static fn ( Contribution $one ) => ContributionRenderer::link( $one->title ), $targets );
		$words = $links
			? $context->msg( "footpath-faq-targets-{$root->kind->value}" )
				->rawParams( $context->getLanguage()->listToText( $links ) )
			: $context->msg( 'footpath-faq-targets-none' );
		$context->getOutput()
			->addSubtitle( Html::rawElement( 'span', [ 'class' => 'footpath-targets' ], $words->escaped() ) );
	}

	private function concerns( ?Title $title ): bool {
		return $title && $this->namespaces->isForContributions( $title->getNamespace() );
	}
}
