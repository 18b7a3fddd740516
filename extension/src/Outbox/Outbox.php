<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Outbox;

use InvalidArgumentException;
use MediaWiki\User\UserIdentity;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** The events that wait for the sidecar, in the form that docs/protocol.md gives. */
class Outbox {

	private const BATCH = 500;
	private const MOST_COUNTED = 5000;

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly OutboxBound $bound
	) {
	}

	/** @param array[] $views */
	public function addViews( int $member, string $source, array $views ): void {
		$this->add( 'views', [ 'member' => $member, 'source' => $source, 'views' => $views ] );
		$this->bound->noteBeacon();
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

	public function addDiscard( int $start, int $end ): void {
		$this->add( 'discard', [ 'start' => $start, 'end' => $end ] );
	}

	/** @param int[] $pageIds */
	public function addPages( array $pageIds ): void {
		foreach ( array_chunk( $pageIds, self::BATCH ) as $batch ) {
			$this->replace( array_map( static fn ( int $id ) => self::row( 'page', [ 'page' => $id ] ), $batch ) );
		}
	}

	public function add( string $kind, array $fields ): void {
		$row = self::row( $kind, $fields );
		if ( $row['fpo_page'] !== null ) {
			$this->replace( [ $row ] );
			return;
		}
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( 'footpath_outbox' )
			->row( $row )
			->caller( __METHOD__ )->execute();
	}

	public function about( UserIdentity $member ): MemberEvents {
		// Anonymous views and page events have the member 0.
		return new MemberEvents(
			$this->databases,
			$member->getId() ?: throw new InvalidArgumentException( 'Only an account has events of its own' )
		);
	}

	/** @return array{backlog:int,overflow:array,events:stdClass[]} The outbox's part of a pull */
	public function batch( int $limit ): array {
		$events = $limit ? $this->oldest( $limit ) : [];
		return [ 'backlog' => $this->backlog(), 'overflow' => $this->bound->overflow(), 'events' => $events ];
	}

	/** A long one is estimated. Counting it at each pull would make draining it quadratic. */
	public function backlog(): int {
		$all = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->from( 'footpath_outbox' )
			->caller( __METHOD__ );
		$count = ( clone $all )->limit( self::MOST_COUNTED )->fetchRowCount();
		return $count < self::MOST_COUNTED ? $count : max( $count, $all->estimateRowCount() );
	}

	/** @param string[] $eventIds */
	public function remove( array $eventIds ): int {
		// Deleting through the index of event ids would lock its gaps, and so hold up every beacon.
		$ids = $eventIds
			? $this->query()->select( 'fpo_id' )->where( [ 'fpo_event' => $eventIds ] )
				->caller( __METHOD__ )->fetchFieldValues()
			: [];
		if ( !$ids ) {
			return 0;
		}
		$db = $this->databases->getPrimaryDatabase();
		$db->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_outbox' )
			->where( [ 'fpo_id' => array_map( 'intval', $ids ) ] )
			->caller( __METHOD__ )->execute();
		return $db->affectedRows();
	}

	/** @return stdClass[] */
	private function oldest( int $limit ): array {
		$rows = $this->query()
			->select( [ 'fpo_id', 'fpo_event', 'fpo_time', 'fpo_kind', 'fpo_fields' ] )
			->orderBy( 'fpo_id' )
			->limit( $limit )
			->caller( __METHOD__ )->fetchResultSet();
		$events = [];
		foreach ( $rows as $row ) {
			$event = $events[$row->fpo_id] = json_decode( $row->fpo_fields );
			$event->id = $row->fpo_event;
			$event->time = (int)$row->fpo_time;
			$event->kind = $row->fpo_kind;
		}
		$held = $this->bound->hold( array_keys( $events ) );
		return array_values( array_intersect_key( $events, array_flip( $held ) ) );
	}

	/** An event that replaces a waiting one has a new id, so acknowledging the old one cannot hide it. */
	private function replace( array $rows ): void {
		$this->databases->getPrimaryDatabase()->newReplaceQueryBuilder()
			->replaceInto( 'footpath_outbox' )
			->uniqueIndexFields( [ 'fpo_page', 'fpo_kind', 'fpo_member' ] )
			->rows( $rows )
			->caller( __METHOD__ )->execute();
	}

	/** A replica could still hold events that were acknowledged. */
	private function query(): SelectQueryBuilder {
		return $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()->from( 'footpath_outbox' );
	}

	private static function row( string $kind, array $fields ): array {
		return [
			// Ids that begin with the time lie together in an index, here and in the sidecar's store.
			'fpo_event' => sprintf( '%012x', (int)( microtime( true ) * 1000 ) ) . bin2hex( random_bytes( 10 ) ),
			'fpo_time' => time(),
			'fpo_kind' => $kind,
			// Of the events of one kind, page and member, only the latest matters.
			'fpo_page' => $kind === 'round' ? 0 : ( $fields['page'] ?? null ),
			'fpo_member' => $fields['member'] ?? 0,
			'fpo_fields' => json_encode( $fields, JSON_THROW_ON_ERROR ),
		];
	}
}
