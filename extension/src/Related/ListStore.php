<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IDatabase;
use Wikimedia\Rdbms\RawSQLValue;

/** Writes the published lists, and answers the questions that writing raises. */
class ListStore {

	private const BATCH = 500;

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,Publication> For each of the pages that exists; empty where nothing was published
	 */
	public function held( array $pageIds ): array {
		if ( !$pageIds ) {
			return [];
		}
		$entryRows = $this->db()->newSelectQueryBuilder()
			->select( [ 'fpe_page', 'fpe_target', 'fpe_reason', 'fpe_linked' ] )
			->from( 'footpath_entry' )
			->where( [ 'fpe_page' => $pageIds ] )
			->orderBy( [ 'fpe_page', 'fpe_rank' ] )
			->caller( __METHOD__ )->fetchResultSet();
		$entries = [];
		foreach ( $entryRows as $row ) {
			$entries[$row->fpe_page][] = [ (int)$row->fpe_target, $row->fpe_reason, (bool)$row->fpe_linked ];
		}
		$pageRows = $this->db()->newSelectQueryBuilder()
			->select( [ 'page_id', 'fpp_digest', 'fpp_revision', 'fpp_description' ] )
			->from( 'page' )
			->leftJoin( 'footpath_page', null, 'fpp_page = page_id' )
			->where( [ 'page_id' => $pageIds ] )
			->caller( __METHOD__ )->fetchResultSet();
		$held = [];
		foreach ( $pageRows as $row ) {
			$id = (int)$row->page_id;
			$held[$id] = new Publication(
				$id, $row->fpp_digest ?? '', (int)$row->fpp_revision, $row->fpp_description ?? '', $entries[$id] ?? []
			);
		}
		return $held;
	}

	/** @param array<int,Publication> $publications By page id */
	public function saveDescriptions( array $publications ): void {
		$rows = array_map( static fn ( Publication $publication ) => [
			'fpp_page' => $publication->pageId,
			'fpp_digest' => $publication->digest,
			'fpp_revision' => $publication->revision,
			'fpp_description' => $publication->description,
		], $publications );
		$this->upsertPages( $rows, [ 'fpp_digest', 'fpp_revision', 'fpp_description' ] );
	}

	/** @param array<int,Publication> $publications By page id */
	public function saveEntries( array $publications ): void {
		if ( !$publications ) {
			return;
		}
		$this->deleteEntries( array_keys( $publications ) );
		$rows = [];
		foreach ( $publications as $pageId => $publication ) {
			foreach ( $publication->entries as $rank => [ $target, $reason, $linked ] ) {
				$rows[] = [
					'fpe_page' => $pageId,
					'fpe_rank' => $rank,
					'fpe_target' => $target,
					'fpe_reason' => $reason,
					'fpe_linked' => (int)$linked,
				];
			}
		}
		foreach ( array_chunk( $rows, self::BATCH ) as $batch ) {
			$this->db()->newInsertQueryBuilder()
				->insertInto( 'footpath_entry' )
				->rows( $batch )
				->caller( __METHOD__ )->execute();
		}
	}

	/** @param int[] $pageIds */
	public function markChanged( array $pageIds ): void {
		$rows = array_map( static fn ( int $id ) => [ 'fpp_page' => $id, 'fpp_changed' => time() ], $pageIds );
		$this->upsertPages( $rows, [ 'fpp_changed' ] );
	}

	/**
	 * The digest goes too, which tells the sidecar to publish the page again.
	 *
	 * @param int[] $pageIds
	 * @return int[] Those that had a description
	 */
	public function eraseDescriptions( array $pageIds ): array {
		$db = $this->db();
		$erased = [];
		foreach ( array_chunk( $pageIds, self::BATCH ) as $batch ) {
			$described = $db->newSelectQueryBuilder()
				->select( 'fpp_page' )
				->from( 'footpath_page' )
				->where( [ 'fpp_page' => $batch, $db->expr( 'fpp_description', '!=', '' ) ] )
				->caller( __METHOD__ )->fetchFieldValues();
			if ( $described ) {
				$db->newUpdateQueryBuilder()
					->update( 'footpath_page' )
					->set( [ 'fpp_digest' => '', 'fpp_description' => '' ] )
					->where( [ 'fpp_page' => $described ] )
					->caller( __METHOD__ )->execute();
				array_push( $erased, ...array_map( 'intval', $described ) );
			}
		}
		return $erased;
	}

	public function forget( int $pageId ): void {
		$this->deleteEntries( [ $pageId ] );
		$this->db()->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_page' )
			->where( [ 'fpp_page' => $pageId ] )
			->caller( __METHOD__ )->execute();
	}

	/**
	 * @param int[] $targetIds
	 * @return int[] The pages whose lists hold any of them
	 */
	public function pagesListing( array $targetIds ): array {
		$pageIds = [];
		foreach ( array_chunk( $targetIds, self::BATCH ) as $batch ) {
			$pageIds += array_flip( $this->db()->newSelectQueryBuilder()
				->select( 'fpe_page' )
				->from( 'footpath_entry' )
				->where( [ 'fpe_target' => $batch ] )
				->caller( __METHOD__ )->fetchFieldValues() );
		}
		return array_keys( $pageIds );
	}

	/**
	 * @param int[] $pageIds At least one
	 * @return int[] The redirects, under whose addresses a CDN keeps further copies of the pages
	 */
	public function redirectsTo( array $pageIds ): array {
		return $this->db()->newSelectQueryBuilder()
			->select( 'rd_from' )
			->from( 'page' )
			->straightJoin( 'redirect', null, [ 'rd_namespace = page_namespace', 'rd_title = page_title' ] )
			->where( [ 'page_id' => $pageIds ] )
			->caller( __METHOD__ )->fetchFieldValues();
	}

	/** @param int[] $pageIds */
	private function deleteEntries( array $pageIds ): void {
		$this->db()->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_entry' )
			->where( [ 'fpe_page' => $pageIds ] )
			->caller( __METHOD__ )->execute();
	}

	/**
	 * @param array[] $rows
	 * @param string[] $fields Those to overwrite in a row that exists
	 */
	private function upsertPages( array $rows, array $fields ): void {
		$db = $this->db();
		$updates = [];
		foreach ( $fields as $field ) {
			$updates[$field] = new RawSQLValue( $db->buildExcludedValue( $field ) );
		}
		// Taking row locks in one order keeps two writers from deadlocking.
		usort( $rows, static fn ( array $a, array $b ) => $a['fpp_page'] <=> $b['fpp_page'] );
		foreach ( array_chunk( $rows, self::BATCH ) as $batch ) {
			$db->newInsertQueryBuilder()
				->insertInto( 'footpath_page' )
				->rows( $batch )
				->onDuplicateKeyUpdate()
				->uniqueIndexFields( 'fpp_page' )
				->set( $updates )
				->caller( __METHOD__ )->execute();
		}
	}

	private function db(): IDatabase {
		return $this->databases->getPrimaryDatabase();
	}
}
