<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Cache\LinkBatchFactory;
use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Permissions\Authority;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;

class PageSetLookup {

	private const FIELDS = [
		'page_id', 'page_namespace', 'page_title', 'page_is_redirect', 'page_latest', 'page_len', 'page_content_model',
	];

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly VisibilityFilter $filter,
		private readonly LinkBatchFactory $linkBatches
	) {
	}

	/**
	 * @param int[] $pageIds
	 * @param int[] $revisionIds
	 * @param bool $latest For what is mailed or cached, where a replica's lag could let a deleted page through
	 */
	public function load( array $pageIds, array $revisionIds = [], bool $latest = false ): PageSet {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		return new PageSet(
			$this->filter,
			$pageIds ? $this->titles( $db, [ 'page_id' => array_values( array_unique( $pageIds ) ) ] ) : [],
			$revisionIds ? $this->revisions( $db, $revisionIds ) : []
		);
	}

	/**
	 * @param Title[] $titles
	 * @return int[] Under the same keys, the ids of those that exist and may be named to the reader
	 */
	public function idsToName( Authority $reader, array $titles ): array {
		if ( !$titles ) {
			return [];
		}
		$db = $this->databases->getPrimaryDatabase();
		$known = [];
		$condition = $this->linkBatches->newLinkBatch( $titles )->constructSet( 'page', $db );
		foreach ( $condition ? $this->titles( $db, [ $condition ] ) : [] as $pageId => $title ) {
			if ( $this->filter->mayName( $reader, $title ) ) {
				$known[$title->getNamespace()][$title->getDBkey()] = $pageId;
			}
		}
		return array_filter(
			array_map( static fn ( Title $title ) => $known[$title->getNamespace()][$title->getDBkey()] ?? 0, $titles )
		);
	}

	/** @return array<int,Title> */
	private function titles( IReadableDatabase $db, array $conditions ): array {
		$rows = $db->newSelectQueryBuilder()
			->select( self::FIELDS )
			->from( 'page' )
			->where( $conditions )
			->caller( __METHOD__ )->fetchResultSet();
		$titles = [];
		foreach ( $rows as $row ) {
			$titles[$row->page_id] = Title::newFromRow( $row );
		}
		$this->filter->prefetch( $titles, $db );
		return $titles;
	}

	/** @return array<int,int> */
	private function revisions( IReadableDatabase $db, array $revisionIds ): array {
		$hidden = $db->bitAnd( 'rev_deleted', RevisionRecord::DELETED_TEXT | RevisionRecord::DELETED_USER );
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'rev_id', 'rev_page' ] )
			->from( 'revision' )
			->where( [ 'rev_id' => array_values( array_unique( $revisionIds ) ), "$hidden = 0" ] )
			->caller( __METHOD__ )->fetchResultSet();
		return array_map( 'intval', array_column( iterator_to_array( $rows ), 'rev_page', 'rev_id' ) );
	}
}
