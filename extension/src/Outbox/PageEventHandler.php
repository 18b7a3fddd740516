<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Outbox;

use ManualLogEntry;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\ArticleMergeCompleteHook;
use MediaWiki\Hook\LinksUpdateCompleteHook;
use MediaWiki\Hook\PageMoveCompleteHook;
use MediaWiki\Page\Hook\ArticleProtectCompleteHook;
use MediaWiki\Page\Hook\PageDeleteCompleteHook;
use MediaWiki\Page\Hook\PageUndeleteCompleteHook;
use MediaWiki\Page\ProperPageIdentity;
use MediaWiki\Permissions\Authority;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Storage\Hook\PageSaveCompleteHook;

/**
 * Tells the sidecar which pages to look at again. Edits in any namespace count, since any page may have become, or
 * stopped being, a redirect.
 */
class PageEventHandler implements
	ArticleMergeCompleteHook,
	ArticleProtectCompleteHook,
	LinksUpdateCompleteHook,
	PageDeleteCompleteHook,
	PageMoveCompleteHook,
	PageSaveCompleteHook,
	PageUndeleteCompleteHook
{

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly Outbox $outbox
	) {
	}

	/** @inheritDoc */
	public function onPageSaveComplete( $wikiPage, $user, $summary, $flags, $revisionRecord, $editResult ): void {
		$this->announce( $wikiPage->getId() );
	}

	/**
	 * This also follows an import, and a change to a template that the page uses.
	 *
	 * @inheritDoc
	 */
	public function onLinksUpdateComplete( $linksUpdate, $ticket ): void {
		$title = $linksUpdate->getTitle();
		if ( $title->inNamespaces( $this->settings->catalogued ) || $title->isRedirect() ) {
			$this->announce( $linksUpdate->getPageId() );
		}
	}

	/** @inheritDoc */
	public function onArticleProtectComplete( $wikiPage, $user, $protect, $reason ): void {
		$this->announce( $wikiPage->getId() );
	}

	/** @inheritDoc */
	public function onArticleMergeComplete( $targetTitle, $destTitle ): void {
		$this->announce( $targetTitle->getId(), $destTitle->getId() );
	}

	/** @inheritDoc */
	public function onPageMoveComplete( $old, $new, $user, $pageid, $redirid, $reason, $revision ): void {
		$this->announce( (int)$pageid, (int)$redirid );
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
		$this->announce( $pageID );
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
		$this->announce( $restoredRev->getPageId() );
	}

	private function announce( int ...$pageIds ): void {
		if ( $this->tables->exist() ) {
			$this->outbox->addPages( array_filter( $pageIds ) );
		}
	}
}
