<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use JobQueueGroup;
use JobSpecification;
use MediaWiki\Extension\Footpath\Related\BoxPurger;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;

/** Has the pages that hold {{#footpath-faq:}} rendered again when their list changes. */
class PlacedListInvalidator {

	private const BATCH = 300;
	/** Editors decide how many lists there are. Any beyond these are refreshed without being compared. */
	private const MAX_COMPARED = 30;

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly PlacedList $lists,
		private readonly BoxPurger $purger,
		private readonly JobQueueGroup $jobs
	) {
	}

	/**
	 * Runs a change to the ranking, and refreshes only the lists that it altered.
	 *
	 * @return int The number of pages refreshed
	 */
	public function around( callable $change ): int {
		$properties = $this->propertiesInUse();
		$compared = array_slice( $properties, 0, self::MAX_COMPARED );
		$before = array_map( $this->contents( ... ), $compared );
		$change();
		return $this->refresh( array_filter(
			$properties,
			fn ( string $name, int $at ) => !isset( $before[$at] ) || $this->contents( $name ) !== $before[$at],
			ARRAY_FILTER_USE_BOTH
		) );
	}

	public function refreshAll(): void {
		$this->refresh( $this->propertiesInUse() );
	}

	private function contents( string $property ): array {
		$shown = [];
		foreach ( $this->lists->sections( substr( $property, strlen( PlacedList::PROPERTY ) ) ) as [ $name, $items ] ) {
			foreach ( array_column( $items, 'demand' ) as $one ) {
				$shown[] = [ $name, $one->pageId, $one->ranked, $one->tenths, $one->ratings, $one->answers ];
			}
		}
		return $shown;
	}

	/** @return string[] */
	private function propertiesInUse(): array {
		$db = $this->databases->getPrimaryDatabase();
		return $db->newSelectQueryBuilder()
			->select( 'pp_propname' )
			->distinct()
			->from( 'page_props' )
			// A range, since SQLite uses no index for LIKE. After the prefix come only digits and small letters.
			->where( $db->expr( 'pp_propname', '>', PlacedList::PROPERTY )
				->and( 'pp_propname', '<', PlacedList::PROPERTY . '~' ) )
			->caller( __METHOD__ )->fetchFieldValues();
	}

	/** @param string[] $properties */
	private function refresh( array $properties ): int {
		if ( !$properties ) {
			return 0;
		}
		$rows = $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( [ 'page_id', 'page_namespace', 'page_title' ] )
			->from( 'page_props' )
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
