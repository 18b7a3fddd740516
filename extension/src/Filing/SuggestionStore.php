<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Scores\Slice;
use MediaWiki\Extension\Footpath\Visibility\NamedPage;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Permissions\Authority;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** The published suggestions. A rejected category stays in its row, so that an undo brings it back at once. */
class SuggestionStore {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly RefusalStore $refusals,
		private readonly PageFinder $pages
	) {
	}

	/**
	 * Pages that no longer exist are passed over.
	 *
	 * @param array<int,Suggestion> $suggestions By page
	 */
	public function save( array $suggestions ): void {
		$this->forget( array_keys( $suggestions ) );
		$suggestions = array_filter( $suggestions, static fn ( Suggestion $one ) => $one->categories );
		$db = $this->databases->getPrimaryDatabase();
		$existing = $suggestions ? $db->newSelectQueryBuilder()
			->select( 'page_id' )
			->from( 'page' )
			->where( [ 'page_id' => array_keys( $suggestions ) ] )
			->caller( __METHOD__ )->fetchFieldValues() : [];
		$rows = array_map( static fn ( Suggestion $one ) => [
			'ffi_page' => $one->pageId,
			'ffi_sureness' => (int)round( 1e6 * max( array_column( $one->categories, 1 ) ) ),
			'ffi_misfiled' => $one->misfiled,
			'ffi_categories' => json_encode( $one->categories, JSON_THROW_ON_ERROR ),
		], array_values( array_intersect_key( $suggestions, array_flip( $existing ) ) ) );
		if ( $rows ) {
			$db->newInsertQueryBuilder()
				->insertInto( 'footpath_filing' )
				->rows( $rows )
				->caller( __METHOD__ )->execute();
		}
	}

	/** @param int[] $pageIds */
	public function forget( array $pageIds ): void {
		if ( $pageIds ) {
			$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
				->deleteFrom( 'footpath_filing' )
				->where( [ 'ffi_page' => $pageIds ] )
				->caller( __METHOD__ )->execute();
		}
	}

	/** Without the categories that were rejected. */
	public function open( int $pageId, bool $latest = false ): ?Suggestion {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		$row = self::query( $db )->where( [ 'ffi_page' => $pageId ] )->fetchRow();
		return $row ? self::fromRow( $row )->without( $this->refusals->of( [ $pageId ], $latest )[$pageId] ) : null;
	}

	/** @return Slice<array{NamedPage,Suggestion}> The open ones that the reader may see, the surest first */
	public function slice( Authority $reader, Paging $paging ): Slice {
		$db = $this->databases->getReplicaDatabase();
		$show = function ( array $rows ) use ( $reader ): array {
			$pages = $this->pages->toOffer( $reader, array_column( $rows, 'ffi_page' ) );
			$refused = $this->refusals->of( array_keys( $pages ) );
			return array_map( static function ( stdClass $row ) use ( $pages, $refused ): ?array {
				$page = $pages[$row->ffi_page] ?? null;
				$open = $page ? self::fromRow( $row )->without( $refused[$row->ffi_page] ) : null;
				return $open ? [ $page, $open ] : null;
			}, $rows );
		};
		$query = self::query( $db )->useIndex( 'ffi_by_sureness' );
		return $paging->slice( $db, $query, [ 'ffi_sureness', 'ffi_page' ], $show );
	}

	private static function query( IReadableDatabase $db ): SelectQueryBuilder {
		return $db->newSelectQueryBuilder()
			->select( [ 'ffi_page', 'ffi_sureness', 'ffi_misfiled', 'ffi_categories' ] )
			->from( 'footpath_filing' )
			->caller( __METHOD__ );
	}

	private static function fromRow( stdClass $row ): Suggestion {
		return new Suggestion( (int)$row->ffi_page, $row->ffi_misfiled, json_decode( $row->ffi_categories ) );
	}
}
