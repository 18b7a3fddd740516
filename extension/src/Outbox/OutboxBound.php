<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Outbox;

use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Extension\Footpath\Recording\Refusal;
use MediaWiki\Extension\Footpath\Recording\RefusalTally;
use Profiler;
use Psr\Log\LoggerInterface;
use Wikimedia\ObjectCache\BagOStuff;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Drops the oldest beacons from an outbox that is full, and those that are older than raw views may get. */
class OutboxBound {

	private const RETENTION = 90 * 86400;
	private const REPORTED_DAYS = 30;
	private const MOST_BEACONS_PER_TRIM = 100;
	/** Ten times what arrives between two trims, so that trimming keeps up at any rate. */
	private const MOST_DROPPED = 1000;
	private const HOLD_SECONDS = 300;

	/** @param BagOStuff $stash Shared by all web servers */
	public function __construct(
		private readonly int $limit,
		private readonly IConnectionProvider $databases,
		private readonly BagOStuff $stash,
		private readonly RefusalTally $tally,
		private readonly LoggerInterface $logger
	) {
	}

	/** Only some beacons trim, so the limit holds to a few per cent. A failed trim leaves its beacon in place. */
	public function noteBeacon(): void {
		if ( mt_rand( 1, min( self::MOST_BEACONS_PER_TRIM, (int)ceil( $this->limit / 100 ) ) ) === 1 ) {
			DeferredUpdates::addCallableUpdate( function (): void {
				// A member without JavaScript is counted during a GET, where the profiler expects no write.
				$silence = Profiler::instance()->getTransactionProfiler()->silenceForScope();
				$this->trim();
				unset( $silence );
			}, DeferredUpdates::PRESEND );
		}
	}

	/**
	 * Spares rows that are on their way to the sidecar, which would else count both as views and as dropped.
	 * This marks the rows, then locks them. A trim locks them, then looks for the mark. So one sees the other.
	 *
	 * @param int[] $ids The oldest rows of the outbox
	 * @return int[] Those that no trim has taken meanwhile
	 */
	public function hold( array $ids ): array {
		// So many beacons cannot arrive between a pull and its acknowledgement.
		$room = max( intdiv( $this->limit, 2 ), self::MOST_DROPPED );
		if ( !$ids || $this->newest() - min( $ids ) < $this->limit - $room ) {
			return $ids;
		}
		$this->stash->set( $this->key( 'held' ), max( $ids ), self::HOLD_SECONDS );
		return $this->rows()->select( 'fpo_id' )->where( [ 'fpo_id' => $ids ] )->lockInShareMode()
			->caller( __METHOD__ )->fetchFieldValues();
	}

	/** @return array{views:int,day:int} How many views were dropped lately, and the last day on which any was */
	public function overflow(): array {
		$byDay = $this->tally->byDay( Refusal::Overflow, self::REPORTED_DAYS );
		return [ 'views' => array_sum( $byDay ), 'day' => (int)array_key_last( $byDay ) ];
	}

	private function trim(): void {
		$held = $this->held();
		$first = $this->beaconsAfter( $held )->select( [ 'fpo_id', 'fpo_time' ] )->orderBy( 'fpo_id' )
			->caller( __METHOD__ )->fetchRow();
		$expiry = time() - self::RETENTION;
		$newest = $this->newest();
		if ( !$first || ( $newest - $first->fpo_id < $this->limit && $first->fpo_time >= $expiry ) ) {
			return;
		}
		$census = $this->census( (int)$first->fpo_id, $newest );
		$oldest = $this->beaconsAfter( $held )->select( [ 'fpo_id', 'fpo_time' ] )->orderBy( 'fpo_id' )
			->limit( self::MOST_DROPPED + 1 )->caller( __METHOD__ )->fetchResultSet();
		$surplus = [];
		foreach ( $oldest as $row ) {
			$census['first'] = (int)$row->fpo_id;
			$fits = $census['size'] <= $this->limit && $row->fpo_time >= $expiry;
			if ( $fits || count( $surplus ) === self::MOST_DROPPED ) {
				break;
			}
			$surplus[] = (int)$row->fpo_id;
			$census['size']--;
		}
		$this->drop( $surplus );
		$this->stash->set( $this->key( 'census' ), $census, BagOStuff::TTL_DAY );
	}

	/**
	 * While only trims take from the outbox's old end, the last count needs only the rows that came since. That misses
	 * late commits and members' erasures, so all are counted again once the outbox has turned over.
	 *
	 * @return array{first:int,newest:int,size:int,added:int} `size` is the number of beacons from `first` to `newest`
	 */
	private function census( int $first, int $newest ): array {
		$last = $this->stash->get( $this->key( 'census' ) );
		$usable = $last && $last['first'] === $first && $last['newest'] <= $newest && $last['added'] < $this->limit;
		$count = (int)$this->beaconsAfter( $usable ? $last['newest'] : $first - 1 )->select( 'COUNT(*)' )
			->caller( __METHOD__ )->fetchField();
		return [
			'first' => $first,
			'newest' => $newest,
			'size' => $usable ? $last['size'] + $count : $count,
			'added' => $usable ? $last['added'] + $count : 0,
		];
	}

	/** @param int[] $ids Another request may have deleted some, and only a locking read shows that */
	private function drop( array $ids ): void {
		if ( !$ids ) {
			return;
		}
		$rows = $this->rows()->select( [ 'fpo_id', 'fpo_fields' ] )->where( [ 'fpo_id' => $ids ] )->forUpdate()
			->caller( __METHOD__ )->fetchResultSet();
		$held = $this->held();
		$views = [];
		foreach ( $rows as $row ) {
			if ( $row->fpo_id > $held ) {
				$views[$row->fpo_id] = count( json_decode( $row->fpo_fields )->views );
			}
		}
		if ( !$views ) {
			return;
		}
		$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_outbox' )
			->where( [ 'fpo_id' => array_keys( $views ) ] )
			->caller( __METHOD__ )->execute();
		$this->tally->add( Refusal::Overflow, array_sum( $views ) );
		if ( $this->stash->add( $this->key( 'logged' ), 1, BagOStuff::TTL_HOUR ) ) {
			$this->logger->warning(
				'The oldest views are being dropped after waiting too long for the sidecar. Start it, or raise '
					. '$wgFootpathOutboxLimit from {limit}. Special:Footpath has the count.',
				[ 'limit' => $this->limit ]
			);
		}
	}

	private function held(): int {
		return (int)$this->stash->get( $this->key( 'held' ), BagOStuff::READ_LATEST );
	}

	private function newest(): int {
		return (int)$this->rows()->select( 'MAX(fpo_id)' )->caller( __METHOD__ )->fetchField();
	}

	private function beaconsAfter( int $id ): SelectQueryBuilder {
		$later = $this->databases->getPrimaryDatabase()->expr( 'fpo_id', '>', $id );
		return $this->rows()->useIndex( 'fpo_kind_id' )->where( [ 'fpo_kind' => 'views', $later ] );
	}

	private function rows(): SelectQueryBuilder {
		return $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()->from( 'footpath_outbox' );
	}

	private function key( string $name ): string {
		return $this->stash->makeKey( 'footpath-outbox', $name );
	}
}
