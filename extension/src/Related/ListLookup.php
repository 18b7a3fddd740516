<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;

/** Reads published lists, with all that a box shows of their pages, in one query. */
class ListLookup {

	/** @var array<int,PublishedList> The check for a conditional GET and the box share one read. */
	private array $lastRead = [];

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	public function forView( int $pageId ): PublishedList {
		if ( !isset( $this->lastRead[$pageId] ) ) {
			$this->lastRead = self::read( $this->databases->getReplicaDatabase(), [ $pageId ] );
		}
		return $this->lastRead[$pageId];
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,PublishedList>
	 */
	public function latest( array $pageIds ): array {
		return $pageIds ? self::read( $this->databases->getPrimaryDatabase(), $pageIds ) : [];
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,PublishedList>
	 */
	private static function read( IReadableDatabase $db, array $pageIds ): array {
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'owner' => 'own.fpp_page', 'changed' => 'own.fpp_changed', 'fpe_reason', 'fpe_linked' ] )
			->select( Entry::FIELDS )
			->from( 'footpath_page', 'own' )
			->leftJoin( 'footpath_entry', null, 'fpe_page = own.fpp_page' )
			->leftJoin( 'page', 'target', 'target.page_id = fpe_target' )
			->leftJoin( 'footpath_page', 'described', 'described.fpp_page = fpe_target' )
			->where( [ 'own.fpp_page' => $pageIds ] )
			->orderBy( 'fpe_rank' )
			->caller( __METHOD__ )->fetchResultSet();
		$entries = [];
		$changed = [];
		foreach ( $rows as $row ) {
			$changed[$row->owner] = (int)$row->changed;
			if ( $row->page_id !== null ) {
				$entries[$row->owner][] = new Entry( $row, Reason::from( $row->fpe_reason ), (bool)$row->fpe_linked );
			}
		}
		$lists = [];
		foreach ( $pageIds as $id ) {
			$lists[$id] = new PublishedList( $entries[$id] ?? [], $changed[$id] ?? 0 );
		}
		return $lists;
	}
}
