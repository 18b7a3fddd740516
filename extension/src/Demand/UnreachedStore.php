<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Scores\PageSetLookup;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Scores\Slice;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;

/** The pages that nobody reaches any more. */
class UnreachedStore {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly PageSetLookup $pages
	) {
	}

	/** @return Slice<Title> */
	public function slice( Authority $reader, Paging $paging ): Slice {
		$db = $this->databases->getReplicaDatabase();
		$columns = [ 'fun_rank', 'fun_page' ];
		$query = $db->newSelectQueryBuilder()
			->select( $columns )
			->from( 'footpath_unreached' )
			->useIndex( 'fun_by_rank' )
			->caller( __METHOD__ );
		return $paging->slice( $db, $query, $columns, function ( array $rows ) use ( $reader ): array {
			$pages = $this->pages->load( array_column( $rows, 'fun_page' ) );
			return array_map( static fn ( stdClass $row ) => $pages->title( $reader, (int)$row->fun_page ), $rows );
		} );
	}

	/** @param int[] $pageIds In display order */
	public function replace( array $pageIds ): void {
		$db = $this->databases->getPrimaryDatabase();
		$db->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_unreached' )
			->where( $db::ALL_ROWS )
			->caller( __METHOD__ )->execute();
		$rows = [];
		foreach ( array_reverse( array_unique( $pageIds ) ) as $rank => $pageId ) {
			$rows[] = [ 'fun_page' => $pageId, 'fun_rank' => $rank ];
		}
		if ( $rows ) {
			$db->newInsertQueryBuilder()
				->insertInto( 'footpath_unreached' )
				->rows( $rows )
				->caller( __METHOD__ )->execute();
		}
	}
}
