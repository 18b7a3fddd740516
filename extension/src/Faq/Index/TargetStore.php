<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use Wikimedia\Rdbms\IDatabase;

/** What each contribution responds to. */
class TargetStore {

	public function __construct( private readonly IDatabase $db ) {
	}

	/**
	 * @param array<int,int[]> $targets By contribution
	 * @return array<int,int[]> The new targets of each contribution that gained or lost one
	 */
	public function replace( array $targets ): array {
		$held = array_fill_keys( array_keys( $targets ), [] );
		$found = $this->db->newSelectQueryBuilder()
			->select( [ 'fta_page', 'fta_target' ] )
			->from( 'footpath_target' )
			->where( [ 'fta_page' => array_keys( $targets ) ] )
			->caller( __METHOD__ )->fetchResultSet();
		foreach ( $found as $row ) {
			$held[$row->fta_page][] = (int)$row->fta_target;
		}
		[ $added, $rows, $leaving ] = [ [], [], [] ];
		foreach ( $targets as $pageId => $wanted ) {
			foreach ( array_diff( $held[$pageId], $wanted ) as $target ) {
				$added[$pageId] = [];
				$leaving[$target][] = $pageId;
			}
			foreach ( array_diff( $wanted, $held[$pageId] ) as $target ) {
				$added[$pageId][] = $target;
				$rows[] = [ 'fta_page' => $pageId, 'fta_target' => $target ];
			}
		}
		foreach ( $leaving as $target => $pageIds ) {
			$this->db->newDeleteQueryBuilder()
				->deleteFrom( 'footpath_target' )
				->where( [ 'fta_page' => $pageIds, 'fta_target' => $target ] )
				->caller( __METHOD__ )->execute();
		}
		if ( $rows ) {
			$this->db->newInsertQueryBuilder()
				->insertInto( 'footpath_target' )
				->ignore()
				->rows( $rows )
				->caller( __METHOD__ )->execute();
		}
		return $added;
	}
}
