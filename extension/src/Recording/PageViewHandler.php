<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording;

use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Extension\Footpath\ArticleView;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\MediaWikiServices;
use MediaWiki\Output\Hook\BeforePageDisplayHook;
use MediaWiki\Output\OutputPage;
use MediaWiki\Page\Hook\ArticleViewFooterHook;
use Profiler;
use Wikimedia\Rdbms\ReadOnlyMode;

/** Gives each page the recording script, and counts the views of members whose browser does not run it. */
class PageViewHandler implements ArticleViewFooterHook, BeforePageDisplayHook {

	/** The script sets this cookie, for members only: to 1, or to 0 if they refused to be recorded. */
	public const SCRIPT_COOKIE = 'FootpathScript';

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly ReaderScreen $screen,
		private readonly ReadOnlyMode $readOnly
	) {
	}

	/** @inheritDoc */
	public function onArticleViewFooter( $article, $patrolFooterShown ): void {
		$context = $article->getContext();
		$title = $article->getTitle();
		if (
			!$this->settings->record ||
			!$this->settings->coversNamespace( $title->getNamespace() ) ||
			!ArticleView::isOfLatestText( $context )
		) {
			return;
		}
		$out = $context->getOutput();
		$out->addJsConfigVars( 'wgFootpathPage', $title->getId() );
		if ( $this->isMemberWithoutScript( $out ) ) {
			$this->count( $out, $title->getId() );
		}
	}

	/**
	 * Pages that are not recorded get the script too, since it sends what earlier pages queued.
	 *
	 * @inheritDoc
	 */
	public function onBeforePageDisplay( $out, $skin ): void {
		if ( !$this->settings->record ) {
			return;
		}
		$user = $out->getUser();
		// An anonymous reader's page is cached for others, so it cannot depend on who asked.
		if ( $user->isNamed() ) {
			if ( $this->screen->refusalOf( $user, $out->getRequest() ) ) {
				$out->addModules( 'ext.footpath.forget' );
				return;
			}
			$out->addJsConfigVars( 'wgFootpathMember', $user->getId() );
		}
		$out->addModules( 'ext.footpath.record' );
	}

	private function isMemberWithoutScript( OutputPage $out ): bool {
		$request = $out->getRequest();
		return $out->getUser()->isNamed()
			&& $request->getCookie( self::SCRIPT_COOKIE ) === null
			&& !$this->settings->requireConsent
			&& $request->getMethod() === 'GET'
			&& !$request->getHeader( 'Sec-Purpose' )
			&& !$this->screen->refusalOf( $out->getUser(), $request );
	}

	private function count( OutputPage $out, int $pageId ): void {
		if ( $this->readOnly->isReadOnly() || !$this->tables->exist() ) {
			return;
		}
		$view = new View( bin2hex( random_bytes( 8 ) ), '', $pageId, round( microtime( true ), 3 ) );
		// If the script does run, it reports under this id, which must therefore serve one view only.
		$out->addJsConfigVars( 'wgFootpathView', $view->id );
		$out->disableClientCache();
		$member = $out->getUser()->getId();
		DeferredUpdates::addCallableUpdate( static function () use ( $member, $view ): void {
			// The profiler would log each of these as an unexpected write during a GET.
			$silence = Profiler::instance()->getTransactionProfiler()->silenceForScope();
			// Fetched here so that all other page views are spared building it.
			MediaWikiServices::getInstance()->getService( 'Footpath.ViewRecorder' )->recordMember( $member, [ $view ] );
			unset( $silence );
		} );
	}
}
