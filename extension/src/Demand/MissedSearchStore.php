<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Scores\Slice;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/**
 * Searches that found no question. A reader leaves only one of a few marks, each shared by many others, so the number
 * of marks never exceeds that of distinct readers and names none of them.
 */
class MissedSearchStore {

	public const MARKS = 30;
	public const MIN_READERS = 3;
	public const DAYS = 90;
	private const MAX_ROWS = 5000;
	private const TABLE = 'footpath_missed_search';

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** @param int $mark From 0 up to MARKS */
	public function add( string $text, int $mark ): void {
		$this->expire();
		$db = $this->databases->getPrimaryDatabase();
		$bit = 1 << $mark;
		$db->newInsertQueryBuilder()
			->insertInto( self::TABLE )
			->ignore()
			->row( [ 'fms_text' => $text, 'fms_marks' => $bit, 'fms_readers' => 1, 'fms_day' => self::today() ] )
			->caller( __METHOD__ )->execute();
		if ( $db->affectedRows() ) {
			$this->bound();
			return;
		}
		$db->newUpdateQueryBuilder()
			->update( self::TABLE )
			->set( [ "fms_marks = fms_marks + $bit", 'fms_readers = fms_readers + 1' ] )
			->where( [ 'fms_text' => $text, $db->bitAnd( 'fms_marks', $bit ) . ' = 0' ] )
			->caller( __METHOD__ )->execute();
	}

	/** @return Slice<array{string,int}> The text and its readers, the most first */
	public function slice( Paging $paging ): Slice {
		$db = $this->databases->getReplicaDatabase();
		$query = $db->newSelectQueryBuilder()
			->select( [ 'fms_id', 'fms_text', 'fms_readers' ] )
			->from( self::TABLE )
			->where( $db->expr( 'fms_readers', '>=', self::MIN_READERS )
				->and( 'fms_day', '>', self::today() - self::DAYS ) )
			->caller( __METHOD__ );
		return $paging->slice( $db, $query, [ 'fms_readers', 'fms_id' ], static fn ( array $rows ) => array_map(
			static fn ( stdClass $row ) => [ (string)$row->fms_text, (int)$row->fms_readers ], $rows
		) );
	}

	public function remove( string $text ): void {
		$this->delete( [ 'fms_text' => $text ] );
	}

	public function expire(): void {
		$db = $this->databases->getPrimaryDatabase();
		$this->delete( [ $db->expr( 'fms_day', '<=', self::today() - self::DAYS ) ] );
	}

	/** Those with the fewest readers go first, so that one reader's flood cannot push out what several looked for. */
	private function bound(): void {
		$surplus = $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( 'fms_id' )
			->from( self::TABLE )
			->orderBy( [ 'fms_readers', 'fms_id' ], SelectQueryBuilder::SORT_DESC )
			->limit( 500 )->offset( self::MAX_ROWS )
			->caller( __METHOD__ )->fetchFieldValues();
		if ( $surplus ) {
			$this->delete( [ 'fms_id' => $surplus ] );
		}
	}

	private function delete( array $conditions ): void {
		$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
			->deleteFrom( self::TABLE )
			->where( $conditions )
			->caller( __METHOD__ )->execute();
	}

	private static function today(): int {
		return intdiv( time(), 86400 );
	}
}
