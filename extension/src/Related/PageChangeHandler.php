<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use ManualLogEntry;
use MediaWiki\Deferred\LinksUpdate\LinksTable;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Visibility\UserPages;
use MediaWiki\Hook\ArticleMergeCompleteHook;
use MediaWiki\Hook\ArticleRevisionVisibilitySetHook;
use MediaWiki\Hook\BlockIpCompleteHook;
use MediaWiki\Hook\LinksUpdateCompleteHook;
use MediaWiki\Hook\PageMoveCompleteHook;
use MediaWiki\Page\Hook\ArticleProtectCompleteHook;
use MediaWiki\Page\Hook\PageDeleteCompleteHook;
use MediaWiki\Page\Hook\PageUndeleteCompleteHook;
use MediaWiki\Page\PageStore;
use MediaWiki\Page\ProperPageIdentity;
use MediaWiki\Permissions\Authority;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Storage\Hook\PageSaveCompleteHook;
use MediaWiki\Title\Title;

/** Passes on every change to a page that can alter how other pages' boxes show it. */
class PageChangeHandler implements
	ArticleMergeCompleteHook,
	ArticleProtectCompleteHook,
	ArticleRevisionVisibilitySetHook,
	BlockIpCompleteHook,
	LinksUpdateCompleteHook,
	PageDeleteCompleteHook,
	PageMoveCompleteHook,
	PageSaveCompleteHook,
	PageUndeleteCompleteHook
{

	public function __construct(
		private readonly Tables $tables,
		private readonly BoxInvalidator $boxes,
		private readonly ChoiceIndex $choices,
		private readonly PageStore $pages
	) {
	}

	/** @inheritDoc */
	public function onPageSaveComplete( $wikiPage, $user, $summary, $flags, $revisionRecord, $editResult ): void {
		if ( !$editResult->isNullEdit() ) {
			$this->boxes()?->pageChanged( $wikiPage->getId(), $wikiPage );
		}
	}

	/** @inheritDoc */
	public function onArticleProtectComplete( $wikiPage, $user, $protect, $reason ): void {
		$this->boxes()?->pageChanged( $wikiPage->getId(), $wikiPage );
	}

	/** @inheritDoc */
	public function onArticleMergeComplete( $targetTitle, $destTitle ): void {
		$this->boxes()?->pageChanged( $targetTitle->getId(), $targetTitle );
	}

	/** @inheritDoc */
	public function onPageMoveComplete( $old, $new, $user, $pageid, $redirid, $reason, $revision ): void {
		$oldTitle = Title::newFromLinkTarget( $old );
		$this->boxes()?->pageChanged( (int)$pageid, $oldTitle, Title::newFromLinkTarget( $new ) );
		// Until jobs have run, nothing would lead from the new title to the pages that transclude the old one.
		$this->boxes()?->withdrawTransclusionsOf( $oldTitle );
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
		$this->boxes()?->pageDeleted( $pageID, $page );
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
		$this->boxes()?->pageChanged( $restoredRev->getPageId(), $page );
	}

	/** @inheritDoc */
	public function onArticleRevisionVisibilitySet( $title, $ids, $visibilityChangeMap ): void {
		$this->boxes()?->withdrawDescriptions( [ $title->getId() ] );
		$this->boxes()?->withdrawTransclusionsOf( $title );
	}

	/** @inheritDoc */
	public function onLinksUpdateComplete( $linksUpdate, $ticket ): void {
		if ( !$this->tables->exist() ) {
			return;
		}
		$this->choices->save( $linksUpdate->getPageId(), Choices::in( $linksUpdate->getParserOutput() ) );
		// If the dropped template were suppressed later, nothing would lead from it to this page any more.
		if ( $linksUpdate->getPageReferenceArray( 'templatelinks', LinksTable::DELETED ) ) {
			$this->boxes->withdrawDescriptions( [ $linksUpdate->getPageId() ] );
		}
	}

	/** @inheritDoc */
	public function onBlockIpComplete( $block, $user, $priorBlock ): void {
		$this->boxes()?->pagesChanged( UserPages::hiddenBy( $block, $this->pages ) );
	}

	private function boxes(): ?BoxInvalidator {
		return $this->tables->exist() ? $this->boxes : null;
	}
}
