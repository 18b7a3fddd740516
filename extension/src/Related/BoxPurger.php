<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use JobQueueGroup;
use JobSpecification;
use MediaWiki\Cache\HTMLCacheUpdater;
use MediaWiki\Page\PageStore;
use Wikimedia\Rdbms\IDBAccessObject;

/**
 * Drops pages from the file cache and the CDN. It leaves page_touched alone: the box is not in the parser output, so
 * nothing needs parsing again.
 */
class BoxPurger {

	private const BATCH = 1000;

	public function __construct(
		private readonly PageStore $pages,
		private readonly HTMLCacheUpdater $caches,
		private readonly JobQueueGroup $jobs
	) {
	}

	/**
	 * Purges one batch now, and leaves any more to the job queue.
	 *
	 * @param int[] $pageIds
	 */
	public function purge( array $pageIds ): void {
		if ( !$pageIds ) {
			return;
		}
		$batches = array_chunk( $pageIds, self::BATCH );
		$pages = $this->pages->newSelectQueryBuilder( IDBAccessObject::READ_LATEST )
			->wherePageIds( array_shift( $batches ) )
			->caller( __METHOD__ )->fetchPageRecordArray();
		$this->caches->purgeTitleUrls( $pages, HTMLCacheUpdater::PURGE_INTENT_TXROUND_REFLECTED );
		foreach ( $batches as $batch ) {
			$this->jobs->lazyPush( new JobSpecification( PurgeJob::NAME, [ 'pageIds' => $batch ] ) );
		}
	}
}
