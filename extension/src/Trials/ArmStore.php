<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** The lists that the sidecar has published for each arm of a trial. */
class ArmStore {

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** @return int[][] For each arm, page ids. Nothing if the page takes no part. */
	public function on( Trial $trial, int $pageId ): array {
		return json_decode( $this->query( $trial )
			->select( 'ftl_arms' )
			->andWhere( [ 'ftl_page' => $pageId ] )
			->caller( __METHOD__ )->fetchField() ?: '[]' );
	}

	public function isEmpty( Trial $trial ): bool {
		return !$this->query( $trial )->select( '1' )->caller( __METHOD__ )->fetchField();
	}

	/** @param array<int,int[][]> $lists By page */
	public function replace( Trial $trial, array $lists ): void {
		$rows = array_map( static fn ( int $pageId, array $arms ) => [
			'ftl_trial' => $trial->id,
			'ftl_page' => $pageId,
			'ftl_arms' => json_encode( $arms ),
		], array_keys( $lists ), $lists );
		if ( $rows ) {
			$this->databases->getPrimaryDatabase()->newReplaceQueryBuilder()
				->replaceInto( 'footpath_trial_list' )
				->uniqueIndexFields( [ 'ftl_trial', 'ftl_page' ] )
				->rows( $rows )
				->caller( __METHOD__ )->execute();
		}
	}

	/** @param int[]|null $pageIds Null for all */
	public function remove( Trial $trial, ?array $pageIds = null ): void {
		$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_trial_list' )
			->where( [ 'ftl_trial' => $trial->id ] + ( $pageIds === null ? [] : [ 'ftl_page' => $pageIds ?: 0 ] ) )
			->caller( __METHOD__ )->execute();
	}

	private function query( Trial $trial ): SelectQueryBuilder {
		return $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->from( 'footpath_trial_list' )
			->where( [ 'ftl_trial' => $trial->id ] );
	}
}
