<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording;

use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\RawSQLValue;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Counts the views that were turned away, by day and reason and nothing else. */
class RefusalTally {

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	public function add( Refusal $reason, int $views ): void {
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( 'footpath_tally' )
			->row( [ 'fpt_day' => intdiv( time(), 86400 ), 'fpt_reason' => $reason->value, 'fpt_views' => $views ] )
			->onDuplicateKeyUpdate()
			->uniqueIndexFields( [ 'fpt_day', 'fpt_reason' ] )
			->set( [ 'fpt_views' => new RawSQLValue( "fpt_views + $views" ) ] )
			->caller( __METHOD__ )->execute();
	}

	/** @return array<string,int> Views by reason */
	public function overLastDays( int $days ): array {
		$rows = $this->lastDays( $days )
			->select( [ 'fpt_reason', 'views' => 'SUM(fpt_views)' ] )
			->groupBy( 'fpt_reason' )
			->caller( __METHOD__ )->fetchResultSet();
		return array_map( 'intval', array_column( iterator_to_array( $rows ), 'views', 'fpt_reason' ) );
	}

	/** @return array<int,int> Views by day, the earliest first */
	public function byDay( Refusal $reason, int $days ): array {
		$rows = $this->lastDays( $days )
			->select( [ 'fpt_day', 'fpt_views' ] )
			->where( [ 'fpt_reason' => $reason->value ] )
			->orderBy( 'fpt_day' )
			->caller( __METHOD__ )->fetchResultSet();
		return array_map( 'intval', array_column( iterator_to_array( $rows ), 'fpt_views', 'fpt_day' ) );
	}

	private function lastDays( int $days ): SelectQueryBuilder {
		$db = $this->databases->getReplicaDatabase();
		return $db->newSelectQueryBuilder()
			->from( 'footpath_tally' )
			->where( $db->expr( 'fpt_day', '>', intdiv( time(), 86400 ) - $days ) );
	}
}
