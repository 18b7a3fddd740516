<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Visibility;

use MediaWiki\Extension\Footpath\Related\Entry;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;

/** Turns page ids from outside into the pages that a reader may be told of, many to a query. */
class PageFinder {

	private const BATCH = 1000;

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly VisibilityFilter $filter
	) {
	}

	/**
	 * @param int[] $pageIds
	 * @param bool $latest For what is cached, where a replica's lag could let a deleted page through
	 * @return array<int,NamedPage> In the order given
	 */
	public function toOffer( Authority $reader, array $pageIds, bool $latest = false ): array {
		return $this->find( $pageIds, fn ( Title $page ) => $this->filter->mayOffer( $reader, $page ), $latest );
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,NamedPage> In the order given
	 */
	public function toName( Authority $reader, array $pageIds ): array {
		return $this->find( $pageIds, fn ( Title $page ) => $this->filter->mayName( $reader, $page ) );
	}

	/**
	 * @param int[] $pageIds
	 * @param callable(Title):bool $passes
	 * @return array<int,NamedPage>
	 */
	private function find( array $pageIds, callable $passes, bool $latest = false ): array {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		$pages = array_fill_keys( $pageIds, null );
		foreach ( array_chunk( array_keys( $pages ), self::BATCH ) as $batch ) {
			$rows = $db->newSelectQueryBuilder()
				->select( Entry::FIELDS )
				->from( 'page', 'target' )
				->leftJoin( 'footpath_page', 'described', 'described.fpp_page = target.page_id' )
				->where( [ 'target.page_id' => $batch ] )
				->caller( __METHOD__ )->fetchResultSet();
			$titles = array_map( Title::newFromRow( ... ), iterator_to_array( $rows ) );
			$this->filter->prefetch( $titles, $db );
			foreach ( $rows as $index => $row ) {
				if ( $passes( $titles[$index] ) ) {
					$pages[$row->page_id] = new NamedPage( $titles[$index], Entry::descriptionIn( $row ) );
				}
			}
		}
		return array_filter( $pages );
	}
}
