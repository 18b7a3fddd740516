<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use Wikimedia\Rdbms\IConnectionProvider;

/** Writes what the sidecar publishes. Repeating a call changes nothing. */
class ScoreStore {

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** @param PageScore[] $scores */
	public function save( array $scores ): void {
		$scores = array_column( $scores, null, 'pageId' );
		$pages = [];
		$authors = [];
		foreach ( $scores as $pageId => $score ) {
			$figures = $score->figures->toRow();
			$pages[] = [ 'fpsc_page' => $pageId, 'fpsc_details' => json_encode( $score->details ) ] + $figures;
			foreach ( $score->shares as $userId => $share ) {
				$authors[] = [
					'fpa_page' => $pageId,
					'fpa_user' => $userId,
					'fpa_share' => $share,
					'fpa_score' => $figures[Measure::Score->column()],
				];
			}
		}
		$this->forget( array_keys( $scores ) );
		$this->insert( 'footpath_score', $pages );
		$this->insert( 'footpath_author', $authors );
	}

	/** @param int[] $pageIds */
	public function forget( array $pageIds ): void {
		$this->delete( 'footpath_score', 'fpsc_page', $pageIds );
		$this->delete( 'footpath_author', 'fpa_page', $pageIds );
	}

	/** @param Contributor[] $contributors */
	public function saveContributors( array $contributors ): void {
		$contributors = array_column( $contributors, null, 'userId' );
		$this->delete( 'footpath_contributor', 'fpcr_user', array_keys( $contributors ) );
		$this->insert( 'footpath_contributor', array_map(
			static fn ( Contributor $contributor ) => [
				'fpcr_user' => $contributor->userId,
				'fpcr_credit' => Figure::toColumn( $contributor->credit ),
				'fpcr_pages' => $contributor->pages,
			],
			array_filter( $contributors, static fn ( Contributor $contributor ) => $contributor->pages > 0 )
		) );
	}

	/** @param int[] $pageIds */
	public function hasAny( array $pageIds ): bool {
		return $pageIds && $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( 'fpsc_page' )
			->from( 'footpath_score' )
			->where( [ 'fpsc_page' => $pageIds ] )
			->caller( __METHOD__ )->fetchField();
	}

	private function insert( string $table, array $rows ): void {
		foreach ( array_chunk( $rows, 500 ) as $batch ) {
			$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
				->insertInto( $table )
				->rows( $batch )
				->caller( __METHOD__ )->execute();
		}
	}

	private function delete( string $table, string $column, array $ids ): void {
		if ( $ids ) {
			$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
				->deleteFrom( $table )
				->where( [ $column => $ids ] )
				->caller( __METHOD__ )->execute();
		}
	}
}
