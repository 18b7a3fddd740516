<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;

/** The published rows of questions. Repeating a write changes nothing. */
class DemandStore {

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	public function of( int $pageId ): Demand {
		return self::read( $this->databases->getReplicaDatabase(), [ $pageId ] )[$pageId];
	}

	/**
	 * @param Demand[] $questions
	 * @param int[] $gone
	 * @return int[] The questions whose own pages now show other figures
	 */
	public function replace( array $questions, array $gone ): array {
		$questions = array_column( $questions, null, 'pageId' );
		$pageIds = [ ...array_keys( $questions ), ...$gone ];
		if ( !$pageIds ) {
			return [];
		}
		$db = $this->databases->getPrimaryDatabase();
		$changed = [];
		$rows = [];
		foreach ( self::read( $db, $pageIds ) as $pageId => $before ) {
			$after = $questions[$pageId] ?? new Demand( $pageId );
			$same = $after->isRatedAs( $before );
			if ( !$same ) {
				$changed[] = $pageId;
			}
			if ( $after->ranked ) {
				$rows[] = $after->toRow( $same ? $before->changed : time() );
			}
		}
		$this->delete( [ 'fqu_page' => $pageIds ] );
		if ( $rows ) {
			$db->newInsertQueryBuilder()
				->insertInto( 'footpath_question' )
				->rows( $rows )
				->caller( __METHOD__ )->execute();
		}
		return $changed;
	}

	/** Lists a question until the sidecar ranks it. */
	public function admit( int $pageId ): void {
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( 'footpath_question' )
			->ignore()
			->row( [ 'fqu_page' => $pageId ] )
			->caller( __METHOD__ )->execute();
	}

	/** The sidecar may never have heard of the question, and then would not report it gone. */
	public function dropIfUnranked( int $pageId ): void {
		$this->delete( [ 'fqu_page' => $pageId, 'fqu_ranked' => 0 ] );
	}

	private function delete( array $conditions ): void {
		$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_question' )
			->where( $conditions )
			->caller( __METHOD__ )->execute();
	}

	/** @return array<int,Demand> One for each id, unranked if nothing is published */
	private static function read( IReadableDatabase $db, array $pageIds ): array {
		$questions = [];
		foreach ( $pageIds as $pageId ) {
			$questions[$pageId] = new Demand( $pageId );
		}
		$rows = $db->newSelectQueryBuilder()
			->select( Demand::COLUMNS )
			->from( 'footpath_question' )
			->where( [ 'fqu_page' => $pageIds ] )
			->caller( __METHOD__ )->fetchResultSet();
		foreach ( $rows as $row ) {
			$questions[$row->fqu_page] = Demand::fromRow( $row );
		}
		return $questions;
	}
}
