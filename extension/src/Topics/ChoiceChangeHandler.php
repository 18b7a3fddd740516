<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Hook\LinksUpdateCompleteHook;
use MediaWiki\Hook\PageMoveCompleteHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\Page\Hook\PageDeleteCompleteHook;
use MediaWiki\Page\PageReference;
use MediaWiki\Storage\Hook\PageSaveCompleteHook;
use MediaWiki\Title\Title;

/** Follows whatever happens to the editors' page. */
class ChoiceChangeHandler implements
	LinksUpdateCompleteHook,
	PageDeleteCompleteHook,
	PageMoveCompleteHook,
	PageSaveCompleteHook
{

	public function __construct( private readonly Tables $tables ) {
	}

	/**
	 * The links are updated only after the response, and the editor's next view has to show the choice.
	 *
	 * @inheritDoc
	 */
	public function onPageSaveComplete( $wikiPage, $user, $summary, $flags, $revisionRecord, $editResult ): void {
		$this->changed( $wikiPage );
	}

	/**
	 * This also follows an import, an undeletion, and a change to a template that the page uses.
	 *
	 * @inheritDoc
	 */
	public function onLinksUpdateComplete( $linksUpdate, $ticket ): void {
		$this->changed( $linksUpdate->getTitle() );
	}

	/** @inheritDoc */
	public function onPageMoveComplete( $old, $new, $user, $pageid, $redirid, $reason, $revision ): void {
		$this->changed( Title::newFromLinkTarget( $old ) );
	}

	/** @inheritDoc */
	public function onPageDeleteComplete( $page, $deleter, $reason, $pageID, $deletedRev, $logEntry, $count ): void {
		$this->changed( $page );
	}

	private function changed( PageReference $page ): void {
		if ( ChoicePage::is( $page ) && $this->tables->exist() ) {
			// Fetched here so that changes to other pages are spared building it.
			MediaWikiServices::getInstance()->getService( 'Footpath.TopicChoicePage' )->apply();
		}
	}
}
