<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Deferred\LinksUpdate\LinksTable;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Hook\LinksUpdateCompleteHook;
use MediaWiki\Page\Hook\PageDeleteCompleteHook;
use MediaWiki\Page\PageReference;

/** Withdraws a suggestion that a change to its page has overtaken, whether or not the sidecar runs. */
class ChangeHandler implements LinksUpdateCompleteHook, PageDeleteCompleteHook {

	public function __construct(
		private readonly Tables $tables,
		private readonly SuggestionStore $suggestions,
		private readonly RefusalStore $refusals
	) {
	}

	/** @inheritDoc */
	public function onLinksUpdateComplete( $linksUpdate, $ticket ): void {
		// A new sort key counts as a deletion and an insertion of the same category.
		[ $removed, $added ] = array_map( static fn ( int $set ) => array_map(
			static fn ( PageReference $category ) => $category->getDBkey(),
			$linksUpdate->getPageReferenceArray( 'categorylinks', $set )
		), [ LinksTable::DELETED, LinksTable::INSERTED ] );
		if ( ( array_diff( $removed, $added ) || array_diff( $added, $removed ) ) && $this->tables->exist() ) {
			$this->suggestions->forget( [ $linksUpdate->getPageId() ] );
		}
	}

	/** @inheritDoc */
	public function onPageDeleteComplete( $page, $deleter, $reason, $pageID, $deletedRev, $logEntry, $count ): void {
		if ( $this->tables->exist() ) {
			$this->suggestions->forget( [ $pageID ] );
			$this->refusals->remove( $pageID );
		}
	}
}
