<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use Wikimedia\Rdbms\IConnectionProvider;

/** The names of the groups of questions. */
class GroupStore {

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/**
	 * Leaves out the groups that have no question left.
	 *
	 * @return array<int,string> By id, in display order
	 */
	public function names( bool $latest = false ): array {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		$members = $db->newSelectQueryBuilder()
			->select( '1' )
			->from( 'footpath_question' )
			->join( 'page', null, 'page_id = fqu_page' )
			->where( [ 'fqu_group = fgr_id', 'page_is_redirect' => 0 ] )
			->caller( __METHOD__ )->getSQL();
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'fgr_id', 'fgr_name' ] )
			->from( 'footpath_group' )
			// As a scalar, which MariaDB does not turn into a scan of all questions.
			->where( "($members LIMIT 1) IS NOT NULL" )
			->orderBy( 'fgr_position' )
			->caller( __METHOD__ )->fetchResultSet();
		return array_map( 'strval', array_column( iterator_to_array( $rows ), 'fgr_name', 'fgr_id' ) );
	}

	/** A name is made of its questions' words. The neutral one stays until the sidecar sends the groups again. */
	public function unnameGroupOf( int $pageId ): void {
		$db = $this->databases->getPrimaryDatabase();
		$group = (int)$db->newSelectQueryBuilder()
			->select( 'fqu_group' )
			->from( 'footpath_question' )
			->where( [ 'fqu_page' => $pageId ] )
			->caller( __METHOD__ )->fetchField();
		if ( $group ) {
			$db->newUpdateQueryBuilder()
				->update( 'footpath_group' )
				->set( [ 'fgr_name' => wfMessage( 'footpath-demand-unnamed', $group )->inContentLanguage()->text() ] )
				->where( [ 'fgr_id' => $group ] )
				->caller( __METHOD__ )->execute();
		}
	}

	/** @param array<int,string> $names By id, in display order */
	public function replace( array $names ): void {
		$db = $this->databases->getPrimaryDatabase();
		$db->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_group' )
			->where( $db::ALL_ROWS )
			->caller( __METHOD__ )->execute();
		$rows = [];
		foreach ( $names as $id => $name ) {
			$rows[] = [ 'fgr_id' => $id, 'fgr_position' => count( $rows ), 'fgr_name' => $name ];
		}
		if ( $rows ) {
			$db->newInsertQueryBuilder()
				->insertInto( 'footpath_group' )
				->rows( $rows )
				->caller( __METHOD__ )->execute();
		}
	}
}
