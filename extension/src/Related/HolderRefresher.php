<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use JobQueueGroup;
use JobSpecification;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;

/** Has the pages that hold a list in their parser output rendered again. A page property marks them. */
class HolderRefresher {

	private const BATCH = 300;

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly BoxPurger $purger,
		private readonly JobQueueGroup $jobs
	) {
	}

	/** @param string[] $properties */
	public function refresh( array $properties ): int {
		if ( !$properties ) {
			return 0;
		}
		$rows = $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( [ 'page_id', 'page_namespace', 'page_title' ] )
			->from( 'page_props' )
			// With hundreds of names, MariaDB goes by its statistics and scans the table.
			->useIndex( 'pp_propname_page' )
			->join( 'page', null, 'page_id = pp_page' )
			->where( [ 'pp_propname' => array_values( $properties ) ] )
			->caller( __METHOD__ )->fetchResultSet();
		$pages = [];
		foreach ( $rows as $row ) {
			$pages[$row->page_id] = [ (int)$row->page_namespace, $row->page_title ];
		}
		foreach ( array_chunk( $pages, self::BATCH, true ) as $index => $batch ) {
			if ( $index === 0 ) {
				$this->touch( array_keys( $batch ) );
			} else {
				$this->jobs->lazyPush(
					new JobSpecification( 'htmlCacheUpdate', [ 'pages' => $batch ], [], Title::newMainPage() )
				);
			}
		}
		return count( $pages );
	}

	/** @param int[] $pageIds */
	private function touch( array $pageIds ): void {
		$db = $this->databases->getPrimaryDatabase();
		$db->newUpdateQueryBuilder()
			->update( 'page' )
			// Caches compare whole seconds, and would keep what was rendered earlier in this one.
			->set( [ 'page_touched' => $db->timestamp( time() + 1 ) ] )
			->where( [ 'page_id' => $pageIds ] )
			->caller( __METHOD__ )->execute();
		$this->purger->purge( $pageIds );
	}
}
