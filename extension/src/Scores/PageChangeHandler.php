<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use ManualLogEntry;
use MediaWiki\Extension\Footpath\Related\PageListener;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Visibility\EveryReader;
use MediaWiki\Extension\Footpath\Visibility\UserPages;
use MediaWiki\Hook\ArticleMergeCompleteHook;
use MediaWiki\Hook\BlockIpCompleteHook;
use MediaWiki\Hook\PageMoveCompleteHook;
use MediaWiki\Page\Hook\ArticleProtectCompleteHook;
use MediaWiki\Page\Hook\PageDeleteCompleteHook;
use MediaWiki\Page\Hook\PageUndeleteCompleteHook;
use MediaWiki\Page\PageStore;
use MediaWiki\Page\ProperPageIdentity;
use MediaWiki\Permissions\Authority;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Storage\Hook\PageSaveCompleteHook;

/** Passes on every change that can take a page out of a placed list or put it back, whether or not the sidecar runs. */
class PageChangeHandler implements
	ArticleMergeCompleteHook,
	ArticleProtectCompleteHook,
	BlockIpCompleteHook,
	PageDeleteCompleteHook,
	PageMoveCompleteHook,
	PageSaveCompleteHook,
	PageUndeleteCompleteHook
{

	public function __construct(
		private readonly Tables $tables,
		private readonly PageListener $lists,
		private readonly PageSetLookup $pageSets,
		private readonly EveryReader $everyReader,
		private readonly PageStore $pages
	) {
	}

	/** @inheritDoc */
	public function onPageSaveComplete( $wikiPage, $user, $summary, $flags, $revisionRecord, $editResult ): void {
		if ( $editResult->isNew() || $editResult->isNullEdit() ) {
			return;
		}
		// An edit matters only if it leaves a redirect, or a page that an access-control extension now restricts.
		$pageId = $wikiPage->getId();
		if ( !$this->pageSets->load( [ $pageId ], latest: true )->title( $this->everyReader->authority(), $pageId ) ) {
			$this->changed( $pageId );
		}
	}

	/** @inheritDoc */
	public function onArticleProtectComplete( $wikiPage, $user, $protect, $reason ): void {
		$this->changed( $wikiPage->getId() );
	}

	/** @inheritDoc */
	public function onArticleMergeComplete( $targetTitle, $destTitle ): void {
		$this->changed( $targetTitle->getId() );
	}

	/** @inheritDoc */
	public function onPageMoveComplete( $old, $new, $user, $pageid, $redirid, $reason, $revision ): void {
		$this->changed( (int)$pageid );
	}

	public function onPageDeleteComplete(
		ProperPageIdentity $page,
		Authority $deleter,
		string $reason,
		int $pageID,
		RevisionRecord $deletedRev,
		ManualLogEntry $logEntry,
		int $archivedRevisionCount
	): void {
		$this->changed( $pageID );
	}

	public function onPageUndeleteComplete(
		ProperPageIdentity $page,
		Authority $restorer,
		string $reason,
		RevisionRecord $restoredRev,
		ManualLogEntry $logEntry,
		int $restoredRevisionCount,
		bool $created,
		array $restoredPageIds
	): void {
		$this->changed( $restoredRev->getPageId() );
	}

	/** @inheritDoc */
	public function onBlockIpComplete( $block, $user, $priorBlock ): void {
		$this->changed( ...UserPages::hiddenBy( $block, $this->pages ) );
	}

	private function changed( int ...$pageIds ): void {
		if ( $this->tables->exist() ) {
			$this->lists->pagesChanged( $pageIds );
		}
	}
}
