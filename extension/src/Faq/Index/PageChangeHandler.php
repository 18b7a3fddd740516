<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use ManualLogEntry;
use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Hook\ArticleMergeCompleteHook;
use MediaWiki\Hook\ArticleRevisionVisibilitySetHook;
use MediaWiki\Hook\LinksUpdateCompleteHook;
use MediaWiki\Hook\PageMoveCompleteHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\Page\Hook\PageDeleteCompleteHook;
use MediaWiki\Page\Hook\PageUndeleteCompleteHook;
use MediaWiki\Page\PageReference;
use MediaWiki\Page\ProperPageIdentity;
use MediaWiki\Parser\ParserOutput;
use MediaWiki\Permissions\Authority;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Storage\Hook\PageSaveCompleteHook;
use MediaWiki\Title\Title;

/** Goes on while the FAQ is off but has pages, so that the index is right when it is turned on again. */
class PageChangeHandler implements
	ArticleMergeCompleteHook,
	ArticleRevisionVisibilitySetHook,
	LinksUpdateCompleteHook,
	PageDeleteCompleteHook,
	PageMoveCompleteHook,
	PageSaveCompleteHook,
	PageUndeleteCompleteHook
{

	public function __construct( private readonly Namespaces $namespaces ) {
	}

	/**
	 * Unlike the links update, this comes before the author is sent on to the page.
	 *
	 * @inheritDoc
	 */
	public function onPageSaveComplete( $wikiPage, $user, $summary, $flags, $revisionRecord, $editResult ): void {
		$this->follow( $wikiPage->getId(), $wikiPage );
	}

	/** @inheritDoc */
	public function onLinksUpdateComplete( $linksUpdate, $ticket ): void {
		$this->follow( $linksUpdate->getPageId(), $linksUpdate->getTitle(), $linksUpdate->getParserOutput() );
	}

	/** @inheritDoc */
	public function onArticleMergeComplete( $targetTitle, $destTitle ): void {
		$this->follow( $targetTitle->getId(), $targetTitle );
		$this->follow( $destTitle->getId(), $destTitle );
	}

	/** @inheritDoc */
	public function onArticleRevisionVisibilitySet( $title, $ids, $visibilityChangeMap ): void {
		$this->follow( $title->getId(), $title );
	}

	/** @inheritDoc */
	public function onPageMoveComplete( $old, $new, $user, $pageid, $redirid, $reason, $revision ): void {
		$this->follow( (int)$pageid, Title::newFromLinkTarget( $new ) );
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
		$this->follow( $pageID, $page );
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
		$this->follow( $restoredRev->getPageId(), $page );
	}

	private function follow( int $pageId, PageReference $title, ?ParserOutput $output = null ): void {
		if ( $pageId && $this->namespaces->exist() ) {
			// Fetched here so that a wiki without the FAQ is spared building it.
			MediaWikiServices::getInstance()->getService( 'Footpath.PageFollower' )->follow( $pageId, $title, $output );
		}
	}
}
