<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\History;

use MediaWiki\Extension\Footpath\Pseudonyms\Owners;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Revision\RevisionStore;
use MediaWiki\Revision\SlotRecord;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IDBAccessObject;
use Wikimedia\Rdbms\IReadableDatabase;

/** Reads on in many histories at once, with the same few queries however many there are. */
class HistoryReader {

	private const MAX_REVISIONS = 500;
	private const MAX_BYTES = 3_000_000;

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly RevisionStore $revisions,
		private readonly AuthorScreen $authors
	) {
	}

	/**
	 * @param array<int,Bookmark> $bookmarks By page id
	 * @return array[] The protocol's entries for as many pages as fit, by rising id
	 */
	public function read( array $bookmarks ): array {
		if ( !$bookmarks ) {
			return [];
		}
		ksort( $bookmarks );
		$db = $this->databases->getPrimaryDatabase();
		$positions = $this->positions( $db, $bookmarks );
		$seals = array_filter(
			$this->seals( $db, $positions ),
			static fn ( Seal $seal, int $pageId ) => $seal->toString() === $bookmarks[$pageId]->seal,
			ARRAY_FILTER_USE_BOTH
		);
		$unread = $this->unread( $db, array_keys( $bookmarks ), array_intersect_key( $positions, $seals ) );
		$rows = self::fitting( $unread );
		$described = $this->describe( $rows );
		$unfinished = isset( $unread[count( $rows )] ) ? (int)$unread[count( $rows )]->rev_page : PHP_INT_MAX;
		$byPage = [];
		foreach ( $rows as $row ) {
			$byPage[$row->rev_page][] = $row;
		}
		$pages = [];
		foreach ( $bookmarks as $pageId => $bookmark ) {
			$own = $byPage[$pageId] ?? [];
			if ( $pageId >= $unfinished && !$own ) {
				break;
			}
			$seal = array_reduce( $own, static fn ( Seal $seal, stdClass $row ) => $seal->with( $row ),
				$seals[$pageId] ?? new Seal() );
			$pages[] = [
				'title' => $bookmark->title,
				'restart' => $bookmark->after > 0 && !isset( $seals[$pageId] ),
				'more' => $pageId === $unfinished,
				'seal' => $seal->toString(),
				'revisions' => array_map( static fn ( stdClass $row ) => $described[$row->rev_id], $own ),
			];
		}
		return $pages;
	}

	/**
	 * A history runs by time, not by id: imports and merges put late ids early.
	 *
	 * @param array<int,Bookmark> $bookmarks
	 * @return array<int,array> By page, for the bookmarks whose revision is still in it
	 */
	private function positions( IReadableDatabase $db, array $bookmarks ): array {
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'rev_page', 'rev_timestamp', 'rev_id' ] )
			->from( 'revision' )
			->where( [ 'rev_id' => array_column( $bookmarks, 'after' ) ] )
			->caller( __METHOD__ )->fetchResultSet();
		$positions = [];
		foreach ( $rows as $row ) {
			if ( ( $bookmarks[$row->rev_page] ?? null )?->after === (int)$row->rev_id ) {
				$positions[$row->rev_page] = [ 'rev_timestamp' => $row->rev_timestamp, 'rev_id' => (int)$row->rev_id ];
			}
		}
		return $positions;
	}

	/** @return array<int,Seal> */
	private function seals( IReadableDatabase $db, array $positions ): array {
		if ( !$positions ) {
			return [];
		}
		$term = Seal::termSql( Owners::claimantSql( $db, 'rev_actor' ) );
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'rev_page', 'revisions' => 'COUNT(*)', 'total' => "SUM( $term )" ] )
			->from( 'revision' )
			->where( self::ranges( $db, array_keys( $positions ), '<=', $positions ) )
			->groupBy( 'rev_page' )
			->caller( __METHOD__ )->fetchResultSet();
		$seals = [];
		foreach ( $rows as $row ) {
			$seals[$row->rev_page] = new Seal( (int)$row->revisions, (int)$row->total );
		}
		return $seals;
	}

	/** @return stdClass[] At most one more than an answer holds */
	private function unread( IReadableDatabase $db, array $pageIds, array $positions ): array {
		return iterator_to_array( $db->newSelectQueryBuilder()
			->select( [ 'rev_id', 'rev_page', 'rev_timestamp', 'rev_actor', 'rev_deleted', 'rev_len', 'actor_user' ] )
			->select( [ 'claimant' => Owners::claimantSql( $db, 'rev_actor' ) ] )
			->from( 'revision' )
			->leftJoin( 'actor', null, 'actor_id = rev_actor' )
			->where( self::ranges( $db, $pageIds, '>', $positions ) )
			->orderBy( [ 'rev_page', 'rev_timestamp', 'rev_id' ] )
			->limit( self::MAX_REVISIONS + 1 )
			->caller( __METHOD__ )->fetchResultSet(), false );
	}

	/** Matches the revisions on one side of each page's position, and all those of a page that has none. */
	private static function ranges( IReadableDatabase $db, array $pageIds, string $side, array $positions ): string {
		return $db->makeList( array_map(
			static fn ( int $pageId ) => $db->makeList( [
				'rev_page' => $pageId,
				...( isset( $positions[$pageId] ) ? [ $db->buildComparison( $side, $positions[$pageId] ) ] : [] ),
			], LIST_AND ),
			$pageIds
		), LIST_OR );
	}

	/**
	 * @param stdClass[] $rows
	 * @return stdClass[] The first, and as many more as fit
	 */
	private static function fitting( array $rows ): array {
		$bytes = 0;
		foreach ( $rows as $index => $row ) {
			$bytes += (int)$row->rev_len;
			if ( $index === self::MAX_REVISIONS || ( $index > 0 && $bytes > self::MAX_BYTES ) ) {
				return array_slice( $rows, 0, $index );
			}
		}
		return $rows;
	}

	/**
	 * @param stdClass[] $rows
	 * @return array<int,array> By revision id
	 */
	private function describe( array $rows ): array {
		$showing = static fn ( int $part ) =>
			array_filter( $rows, static fn ( stdClass $row ) => !( (int)$row->rev_deleted & $part ) );
		$userIds = array_map(
			static fn ( stdClass $row ) => (int)$row->claimant ?: (int)$row->actor_user,
			array_column( $showing( RevisionRecord::DELETED_USER ), null, 'rev_id' )
		);
		$people = $this->authors->people( $userIds );
		$texts = $this->texts( array_column( $showing( RevisionRecord::DELETED_TEXT ), 'rev_id' ) );
		$described = [];
		foreach ( $rows as $row ) {
			$userId = $userIds[$row->rev_id] ?? 0;
			$described[$row->rev_id] = [
				'id' => (int)$row->rev_id,
				'user' => isset( $people[$userId] ) ? $userId : 0,
				'time' => (int)wfTimestamp( TS_UNIX, $row->rev_timestamp ),
				'text' => $texts[$row->rev_id] ?? null,
			];
		}
		return $described;
	}

	/** @return array<int,?string> */
	private function texts( array $revisionIds ): array {
		if ( !$revisionIds ) {
			return [];
		}
		$slots = $this->revisions->getContentBlobsForBatch(
			array_map( 'intval', $revisionIds ), [ SlotRecord::MAIN ], IDBAccessObject::READ_LATEST
		);
		return array_map( static function ( array $roles ): ?string {
			$slot = $roles[SlotRecord::MAIN] ?? null;
			return $slot?->model_name === CONTENT_MODEL_WIKITEXT ? $slot->blob_data : null;
		}, $slots->getValue() ?? [] );
	}
}
