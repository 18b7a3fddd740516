<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Faq\View\BodyLookup;
use MediaWiki\Extension\Footpath\Faq\View\Passage;
use MediaWiki\Extension\Footpath\Visibility\EveryReader;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Revision\RevisionRecord;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IDBAccessObject;

/** Adds what docs/protocol-faq.md gives to the pages of `footpathpages`. */
class ContributionDescriber {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly PageFinder $finder,
		private readonly EveryReader $everyReader,
		private readonly BodyLookup $bodies
	) {
	}

	/**
	 * @param array[] $pages As PageDescriber gives them
	 * @return array[]
	 */
	public function extend( array $pages ): array {
		$rows = $pages ? $this->rows( array_column( $pages, 'id' ) ) : [];
		$named = array_filter( array_map( 'intval', array_column( array_merge( ...$rows ), 'fco_source' ) ) );
		$sources = $this->finder->toOffer( $this->everyReader->authority(), $named );
		foreach ( $pages as &$page ) {
			$row = $rows[$page['id']][0] ?? null;
			if ( !$row ) {
				continue;
			}
			$targets = array_filter( $rows[$page['id']], static fn ( $one ) => $one->fta_target !== null );
			$solved = array_filter( $targets, static fn ( $one ) => (int)$one->solution === $page['id'] );
			$source = ( $sources[$row->fco_source] ?? null )?->title;
			$lacksSource = !$source && $row->frf_role !== null && $row->fco_kind !== Kind::Question->value;
			$page['contribution'] = [
				'kind' => $row->fco_kind,
				'user' => (int)$row->rev_deleted & RevisionRecord::DELETED_USER ? 0 : (int)$row->fco_user,
				'time' => (int)$row->fco_time,
				'targets' => array_map( 'intval', array_column( $targets, 'fta_target' ) ),
				'solves' => array_map( 'intval', array_column( $solved, 'fta_target' ) ),
				'retracted' => $row->fco_retracted || $lacksSource,
				'source' => $source?->getId() ?? 0,
			] + ( $row->fia_credit === null ? [] : [ 'person' => $row->fia_person, 'votes' => (int)$row->fia_votes ] );
			if ( $source ) {
				$passage = new Passage( $source->toPageRecord( IDBAccessObject::READ_LATEST ), $row->fco_section );
				$page['html'] .= $this->bodies->of( [ $passage ] )[$passage->key()]->html;
			}
		}
		return $pages;
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,\stdClass[]> For each contribution, a row for each target, or one without
	 */
	private function rows( array $pageIds ): array {
		$found = $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( [ 'own.fco_page', 'own.fco_kind', 'own.fco_user', 'own.fco_time', 'own.fco_retracted' ] )
			->select( [ 'own.fco_source', 'own.fco_section', 'rev_deleted', 'fta_target', 'frf_role' ] )
			->select( [ 'solution' => 'target.fco_solution', 'fia_credit', 'fia_person', 'fia_votes' ] )
			->from( 'footpath_contribution', 'own' )
			->leftJoin( 'revision', null, 'rev_id = own.fco_revision' )
			->leftJoin( 'footpath_reference', null, [ 'frf_page=own.fco_page', 'frf_role' => ReferenceStore::SOURCE ] )
			->leftJoin( 'footpath_imported', null, [ 'fia_page = own.fco_page', 'fia_credit IS NOT NULL' ] )
			->leftJoin( 'footpath_target', null, 'fta_page = own.fco_page' )
			->leftJoin( 'footpath_contribution', 'target', 'target.fco_page = fta_target' )
			->where( [ 'own.fco_page' => $pageIds ] )
			->orderBy( 'fta_target' )
			->caller( __METHOD__ )->fetchResultSet();
		$rows = [];
		foreach ( $found as $row ) {
			$rows[$row->fco_page][] = $row;
		}
		return $rows;
	}
}
