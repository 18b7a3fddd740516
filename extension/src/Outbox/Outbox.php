<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Outbox;

use InvalidArgumentException;
use MediaWiki\User\UserIdentity;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** The events that wait for the sidecar, in the form that docs/protocol.md gives. */
class Outbox {

	private const BATCH = 500;
	private const RETENTION = 90 * 86400;

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** @param array[] $views */
	public function addViews( int $member, string $source, array $views ): void {
		$this->add( 'views', [ 'member' => $member, 'source' => $source, 'views' => $views ] );
	}

	public function addRating( int $member, int $pageId, int $rating, int $registered ): void {
		$fields = [ 'member' => $member, 'page' => $pageId, 'rating' => $rating, 'registered' => $registered ];
		$this->add( 'rating', $fields );
	}

	public function addCorrection( int $member, int $pageId, int $level ): void {
		$this->add( 'correction', [ 'member' => $member, 'page' => $pageId, 'level' => $level ] );
	}

	public function addForget( int $member, int $pageId ): void {
		$this->add( 'forget', [ 'member' => $member, 'page' => $pageId ] );
	}

	public function about( UserIdentity $member ): MemberEvents {
		// Anonymous views and page events have the member 0.
		return new MemberEvents(
			$this->databases,
			$member->getId() ?: throw new InvalidArgumentException( 'Only an account has events of its own' )
		);
	}

	public function addDiscard( int $start, int $end ): void {
		$this->add( 'discard', [ 'start' => $start, 'end' => $end ] );
	}

	/**
	 * A page's waiting event gives way to one with a new id, so acknowledging the old one cannot hide this change.
	 *
	 * @param int[] $pageIds
	 */
	public function addPages( array $pageIds ): void {
		foreach ( array_chunk( $pageIds, self::BATCH ) as $batch ) {
			$this->databases->getPrimaryDatabase()->newReplaceQueryBuilder()
				->replaceInto( 'footpath_outbox' )
				->uniqueIndexFields( 'fpo_page' )
				->rows( array_map(
					static fn ( int $id ) => self::row( 'page', [ 'page' => $id ] ) + [ 'fpo_page' => $id ],
					$batch
				) )
				->caller( __METHOD__ )->execute();
		}
	}

	/** @return array[] */
	public function oldest( int $limit ): array {
		if ( !$limit ) {
			return [];
		}
		$rows = $this->query()
			->select( [ 'fpo_event', 'fpo_time', 'fpo_kind', 'fpo_fields' ] )
			->orderBy( 'fpo_id' )
			->limit( $limit )
			->caller( __METHOD__ )->fetchResultSet();
		$events = [];
		foreach ( $rows as $row ) {
			$events[] = [ 'id' => $row->fpo_event, 'time' => (int)$row->fpo_time, 'kind' => $row->fpo_kind ]
				+ json_decode( $row->fpo_fields, true );
		}
		return $events;
	}

	/** @return array{backlog:int,overflow:array,events:array} The outbox's part of a pull */
	public function batch( int $limit ): array {
		$overflow = [ 'views' => 0, 'day' => 0 ];
		return [ 'backlog' => $this->backlog(), 'overflow' => $overflow, 'events' => $this->oldest( $limit ) ];
	}

	public function backlog(): int {
		return (int)$this->query()->select( 'COUNT(*)' )->caller( __METHOD__ )->fetchField();
	}

	/** @param string[] $eventIds */
	public function remove( array $eventIds ): int {
		if ( !$eventIds ) {
			return 0;
		}
		$db = $this->databases->getPrimaryDatabase();
		$db->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_outbox' )
			->where( [ 'fpo_event' => $eventIds ] )
			->caller( __METHOD__ )->execute();
		return $db->affectedRows();
	}

	/**
	 * Drops view events that are not among the newest $keep, or are older than raw views may get.
	 *
	 * @return int How many views they held
	 */
	public function dropOldestViews( int $keep ): int {
		$views = $this->query()->where( [ 'fpo_kind' => 'views' ] )->caller( __METHOD__ );
		$lastSurplus = (int)( clone $views )
			->select( 'fpo_id' )
			->orderBy( 'fpo_id', SelectQueryBuilder::SORT_DESC )
			->limit( 1 )->offset( $keep )
			->fetchField();
		$oldest = $views->select( [ 'fpo_id', 'fpo_event', 'fpo_time', 'fpo_fields' ] )
			->orderBy( 'fpo_id' )
			->limit( self::BATCH )
			->fetchResultSet();
		$dropped = [];
		foreach ( $oldest as $row ) {
			if ( $row->fpo_id <= $lastSurplus || $row->fpo_time < time() - self::RETENTION ) {
				$dropped[$row->fpo_event] = count( json_decode( $row->fpo_fields )->views );
			}
		}
		$this->remove( array_keys( $dropped ) );
		return array_sum( $dropped );
	}

	public function add( string $kind, array $fields ): void {
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( 'footpath_outbox' )
			->row( self::row( $kind, $fields ) )
			->caller( __METHOD__ )->execute();
	}

	/** A replica could still hold events that were acknowledged. */
	private function query(): SelectQueryBuilder {
		return $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()->from( 'footpath_outbox' );
	}

	private static function row( string $kind, array $fields ): array {
		return [
			'fpo_event' => bin2hex( random_bytes( 16 ) ),
			'fpo_time' => time(),
			'fpo_kind' => $kind,
			'fpo_member' => $fields['member'] ?? 0,
			'fpo_fields' => json_encode( $fields, JSON_THROW_ON_ERROR ),
		];
	}
}
