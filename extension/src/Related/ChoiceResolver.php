<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Cache\LinkBatchFactory;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;

/** Finds the pages that editors mean by the titles that they pin or veto. */
class ChoiceResolver {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly LinkBatchFactory $linkBatches
	) {
	}

	/**
	 * @param string[] $titles
	 * @return array<string,Entry> By the title as given, a redirect replaced by its target. Missing pages are left out.
	 */
	public function resolve( array $titles ): array {
		$batch = $this->linkBatches->newLinkBatch();
		$given = [];
		foreach ( array_filter( array_map( Title::newFromText( ... ), $titles ) ) as $index => $title ) {
			$batch->addObj( $title );
			$given[$title->getNamespace()][$title->getDBkey()] = $titles[$index];
		}
		if ( $batch->isEmpty() ) {
			return [];
		}
		$db = $this->databases->getReplicaDatabase();
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'given_namespace' => 'given.page_namespace', 'given_title' => 'given.page_title' ] )
			->select( Entry::FIELDS )
			->from( 'page', 'given' )
			->leftJoin( 'redirect', null, [ 'rd_from = given.page_id', 'rd_interwiki' => '' ] )
			->join( 'page', 'target', [
				'target.page_namespace = COALESCE(rd_namespace, given.page_namespace)',
				'target.page_title = COALESCE(rd_title, given.page_title)',
			] )
			->leftJoin( 'footpath_page', 'described', 'described.fpp_page = target.page_id' )
			->where( $batch->constructSet( 'given.page', $db ) )
			->caller( __METHOD__ )->fetchResultSet();
		$entries = [];
		foreach ( $rows as $row ) {
			$entries[$given[$row->given_namespace][$row->given_title]] = new Entry( $row, Reason::Editors );
		}
		return $entries;
	}
}
