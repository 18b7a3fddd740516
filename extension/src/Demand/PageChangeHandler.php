<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use ManualLogEntry;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\ArticleMergeCompleteHook;
use MediaWiki\Hook\LinksUpdateCompleteHook;
use MediaWiki\Hook\PageMoveCompleteHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\Page\Hook\ArticleProtectCompleteHook;
use MediaWiki\Page\Hook\PageDeleteCompleteHook;
use MediaWiki\Page\Hook\PageUndeleteCompleteHook;
use MediaWiki\Page\ProperPageIdentity;
use MediaWiki\Permissions\Authority;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Storage\Hook\PageSaveCompleteHook;

/** Puts a question into the lists, or takes it out, whether or not the sidecar runs. */
class PageChangeHandler implements
	ArticleMergeCompleteHook,
	ArticleProtectCompleteHook,
	LinksUpdateCompleteHook,
	PageDeleteCompleteHook,
	PageMoveCompleteHook,
	PageSaveCompleteHook,
	PageUndeleteCompleteHook
{

	public function __construct( private readonly Settings $settings, private readonly Tables $tables ) {
	}

	/** @inheritDoc */
	public function onPageSaveComplete( $wikiPage, $user, $summary, $flags, $revisionRecord, $editResult ): void {
		if ( !$editResult->isNullEdit() && $this->concerns( $wikiPage->getNamespace() ) ) {
			$this->changed( $wikiPage->getId(), $this->isQuestion( $revisionRecord ) );
		}
	}

	/** @inheritDoc */
	public function onLinksUpdateComplete( $linksUpdate, $ticket ): void {
		if ( !$this->concerns( $linksUpdate->getTitle()->getNamespace() ) ) {
			return;
		}
		$properties = ( $linksUpdate->getAddedProperties() ?? [] ) + ( $linksUpdate->getRemovedProperties() ?? [] );
		if ( array_key_exists( QuestionRanking::RETIRED, $properties ) ) {
			$this->refresh();
		}
	}

	/** @inheritDoc */
	public function onArticleProtectComplete( $wikiPage, $user, $protect, $reason ): void {
		if ( $this->concerns( $wikiPage->getNamespace() ) ) {
			$this->refresh();
		}
	}

	/** @inheritDoc */
	public function onArticleMergeComplete( $targetTitle, $destTitle ): void {
		if ( $this->concerns( $targetTitle->getNamespace() ) ) {
			$this->refresh();
		}
	}

	/** @inheritDoc */
	public function onPageMoveComplete( $old, $new, $user, $pageid, $redirid, $reason, $revision ): void {
		if ( $this->concerns( $new->getNamespace() ) ) {
			$this->changed( (int)$pageid, $this->isQuestion( $revision ) );
		} elseif ( $this->concerns( $old->getNamespace() ) ) {
			$this->removed( (int)$pageid );
		}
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
		if ( $this->concerns( $page->getNamespace() ) ) {
			$this->removed( $pageID );
		}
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
		if ( $created && $this->concerns( $page->getNamespace() ) ) {
			$this->changed( $restoredRev->getPageId(), $this->isQuestion( $restoredRev ) );
		}
	}

	private function concerns( int $namespace ): bool {
		return $this->settings->faq && $namespace === $this->settings->questionNamespace && $this->tables->exist();
	}

	private function isQuestion( RevisionRecord $revision ): bool {
		return !$revision->getContent( SlotRecord::MAIN, RevisionRecord::RAW )?->isRedirect();
	}

	private function removed( int $pageId ): void {
		MediaWikiServices::getInstance()->getService( 'Footpath.GroupStore' )->unnameGroupOf( $pageId );
		$this->changed( $pageId, false );
	}

	private function changed( int $pageId, bool $isQuestion ): void {
		// Fetched here so that changes to other pages are spared building them.
		$questions = MediaWikiServices::getInstance()->getService( 'Footpath.DemandStore' );
		if ( $isQuestion ) {
			$questions->admit( $pageId );
		} else {
			$questions->dropIfUnranked( $pageId );
		}
		$this->refresh();
	}

	private function refresh(): void {
		MediaWikiServices::getInstance()->getService( 'Footpath.PlacedListInvalidator' )->refreshAll();
	}
}
