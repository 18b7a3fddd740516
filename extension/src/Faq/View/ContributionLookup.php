<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Extension\Footpath\Faq\Index\ReferenceStore;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Page\PageStore;
use MediaWiki\Permissions\Authority;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Gives contributions only through the visibility filter. */
class ContributionLookup {

	private const MAX_ROWS = 1000;
	private const MAX_CLIMB = 20;

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly PageStore $pages,
		private readonly VisibilityFilter $filter
	) {
	}

	public function one( Authority $reader, int $pageId ): ?Contribution {
		return $this->fetch( $reader, $this->query()->where( [ 'fco_page' => $pageId ] ) )[0][0] ?? null;
	}

	/** @return Contribution[] What this one responds to */
	public function targetsOf( Authority $reader, int $pageId ): array {
		return $this->fetch( $reader, $this->query()
			->join( 'footpath_target', null, 'fta_target = fco_page' )
			->where( [ 'fta_page' => $pageId ] ) )[0] ?? [];
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,Contribution[]> By target, the oldest first
	 */
	public function attachedTo( Authority $reader, array $pageIds ): array {
		return $this->fetch( $reader, $this->query()
			->select( 'fta_target' )
			->join( 'footpath_target', null, 'fta_page = fco_page' )
			->where( [ 'fta_target' => $pageIds ] ) );
	}

	/** @return Contribution[] This one and those above it, up to the question if there is one */
	public function pathFrom( Authority $reader, Contribution $start ): array {
		$path = [ $start->id => $start ];
		while ( end( $path )->kind !== Kind::Question && count( $path ) < self::MAX_CLIMB ) {
			$above = $this->targetsOf( $reader, end( $path )->id )[0] ?? null;
			if ( !$above || isset( $path[$above->id] ) ) {
				break;
			}
			$path[$above->id] = $above;
		}
		return array_values( $path );
	}

	private function query(): SelectQueryBuilder {
		return $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( $this->pages->getSelectFields() )
			->select( [ 'fco_kind', 'fco_user', 'fco_time', 'fco_retracted', 'fco_source', 'fco_section' ] )
			->select( [ 'fco_solution', 'fst_dispute', 'fst_rests_on', 'fst_attached', 'rev_deleted', 'frf_role' ] )
			->select( [ 'fia_credit', 'fia_withheld' ] )
			->from( 'footpath_contribution' )
			->join( 'page', null, 'page_id = fco_page' )
			->leftJoin( 'footpath_standing', null, 'fst_page = fco_page' )
			->leftJoin( 'revision', null, 'rev_id = fco_revision' )
			->leftJoin( 'footpath_reference', null, [ 'frf_page = fco_page', 'frf_role' => ReferenceStore::SOURCE ] )
			->leftJoin( 'footpath_imported', null, [ 'fia_page = fco_page', "fia_kind != 'comment'" ] )
			->orderBy( [ 'fco_time', 'fco_page' ] )
			->limit( self::MAX_ROWS );
	}

	/** @return array<int,Contribution[]> By fta_target, or all under 0 */
	private function fetch( Authority $reader, SelectQueryBuilder $query ): array {
		$found = [];
		foreach ( $query->caller( __METHOD__ )->fetchResultSet() as $row ) {
			$contribution = new Contribution( $row, $this->pages->newPageRecordFromRow( $row ) );
			if ( $this->filter->mayOffer( $reader, $contribution->title ) ) {
				$found[(int)( $row->fta_target ?? 0 )][] = $contribution;
			}
		}
		return $found;
	}
}
