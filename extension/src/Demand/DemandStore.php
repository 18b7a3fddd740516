<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use Wikimedia\Rdbms\IConnectionProvider;

/** The published rows of questions. Repeating a write changes nothing. */
class DemandStore {

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** Unranked if nothing is published. */
	public function of( int $pageId ): Demand {
		$row = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( Demand::COLUMNS )
			->from( 'footpath_question' )
			->where( [ 'fqu_page' => $pageId ] )
			->caller( __METHOD__ )->fetchRow();
		return $row ? Demand::fromRow( $row ) : new Demand( $pageId );
	}

	/**
	 * @param Demand[] $questions
	 * @param int[] $gone
	 */
	public function replace( array $questions, array $gone ): void {
		$rows = array_map( static fn ( Demand $one ) => $one->toRow(), array_column( $questions, null, 'pageId' ) );
		if ( $rows || $gone ) {
			$this->delete( [ 'fqu_page' => [ ...array_keys( $rows ), ...$gone ] ] );
		}
		if ( $rows ) {
			$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
				->insertInto( 'footpath_question' )
				->rows( array_values( $rows ) )
				->caller( __METHOD__ )->execute();
		}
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
}
