<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Cache\HTMLCacheUpdater;
use MediaWiki\Page\PageStore;
use Wikimedia\Rdbms\IDBAccessObject;

/**
 * Drops pages from the file cache and the CDN, one batch at once and any more by jobs. It leaves page_touched alone:
 * the box is not in the parser output, so nothing needs parsing again.
 */
class BoxPurger {

	public function __construct(
		private readonly PageStore $pages,
		private readonly HTMLCacheUpdater $caches,
		private readonly ListStore $lists,
		private readonly Backlog $backlog
	) {
	}

	/**
	 * Also outdates the copies in browsers.
	 *
	 * @param int[] $pageIds
	 */
	public function refresh( array $pageIds ): void {
		$pageIds = $this->backlog->firstBatch( PurgeJob::NAME, array_unique( $pageIds ) );
		$this->lists->markChanged( $pageIds );
		$this->purge( $pageIds );
	}

	/** @param int[] $pageIds */
	public function purge( array $pageIds ): void {
		if ( !$pageIds ) {
			return;
		}
		$pageIds = $this->backlog->firstBatch( PurgeJob::NAME, $pageIds );
		$pages = $this->pages->newSelectQueryBuilder( IDBAccessObject::READ_LATEST )
			->wherePageIds( [ ...$pageIds, ...$this->lists->redirectsTo( $pageIds ) ] )
			->caller( __METHOD__ )->fetchPageRecordArray();
		$this->caches->purgeTitleUrls( $pages, HTMLCacheUpdater::PURGE_INTENT_TXROUND_REFLECTED );
	}
}
