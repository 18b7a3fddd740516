<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\User\UserIdentity;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;
use Wikimedia\ScopedCallback;

class NoticeStore {

	private const TURN_SECONDS = 15;
	private const FIELDS = [
		'fpn_id', 'fpn_key', 'fpn_user', 'fpn_kind', 'fpn_time', 'fpn_news', 'fpn_min_readers', 'fpn_token',
		'fpn_attempts',
	];

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/**
	 * Waits for any other request that adds notices, such as the first try of a call that timed out. The unique key
	 * would keep them from doubling, but InnoDB would end one with a deadlock. SQLite has one writer anyway.
	 *
	 * @return ?ScopedCallback Once this is dropped, the turn ends with the transaction
	 */
	public function takeTurn(): ?ScopedCallback {
		$db = $this->databases->getPrimaryDatabase();
		return $db->getType() === 'sqlite'
			? null
			: $db->getScopedLockAndFlush( "{$db->getDomainID()}:footpath-notify", __METHOD__, self::TURN_SECONDS );
	}

	/**
	 * @param Notice[] $notices
	 * @return Notice[] The first under each key that is not stored yet
	 */
	public function unseen( array $notices ): array {
		$seen = !$notices ? [] : array_flip( $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( 'fpn_key' )
			->from( 'footpath_notice' )
			->where( [ 'fpn_key' => array_column( $notices, 'key' ) ] )
			->caller( __METHOD__ )->fetchFieldValues() );
		$unseen = [];
		foreach ( $notices as $notice ) {
			$unseen[$notice->key] ??= $notice;
		}
		return array_values( array_diff_key( $unseen, $seen ) );
	}

	/** @return ?int The notice's id, or null if another request has just stored its key */
	public function add( Notice $notice, bool $mail ): ?int {
		$db = $this->databases->getPrimaryDatabase();
		$db->newInsertQueryBuilder()
			->insertInto( 'footpath_notice' )
			->ignore()
			->row( [
				'fpn_key' => $notice->key,
				'fpn_user' => $notice->userId,
				'fpn_kind' => $notice->kind->value,
				'fpn_time' => time(),
				'fpn_news' => json_encode( $notice->news ),
				'fpn_min_readers' => $notice->minReaders,
				'fpn_token' => bin2hex( random_bytes( 16 ) ),
				'fpn_due' => $mail ? time() : null,
			] )
			->caller( __METHOD__ )->execute();
		return $db->affectedRows() ? $db->insertId() : null;
	}

	public function setEvent( int $id, int $eventId ): void {
		$this->update( [ 'fpn_id' => $id ], [ 'fpn_event' => $eventId ] );
	}

	/** @return StoredNotice[] Newest first */
	public function of( UserIdentity $member ): array {
		return self::fetch( $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->where( [ 'fpn_user' => $member->getId() ] )
			->orderBy( 'fpn_id', SelectQueryBuilder::SORT_DESC ) );
	}

	/**
	 * @param int $horizon A time more seconds ahead than this was set by a wrong clock, and counts as due
	 * @return StoredNotice[] Those whose mail has waited longest
	 */
	public function due( int $limit, int $horizon ): array {
		$db = $this->databases->getPrimaryDatabase();
		return self::fetch( $db->newSelectQueryBuilder()
			->where( $db->expr( 'fpn_due', '<=', time() )->or( 'fpn_due', '>', time() + $horizon ) )
			->orderBy( [ 'fpn_due', 'fpn_id' ] )
			->limit( $limit ) );
	}

	/** Counts an attempt and sets the time of the next. Of all who read the same row, one gets true. */
	public function claim( StoredNotice $stored, int $retryAt ): bool {
		$waiting = $this->databases->getPrimaryDatabase()->expr( 'fpn_due', '!=', null );
		return $this->update(
			[ 'fpn_id' => $stored->id, 'fpn_attempts' => $stored->attempts, $waiting ],
			[ 'fpn_attempts' => $stored->attempts + 1, 'fpn_due' => $retryAt ]
		);
	}

	/** No mail waits for the notice any more. */
	public function settle( StoredNotice $stored ): void {
		$this->update( [ 'fpn_id' => $stored->id ], [ 'fpn_due' => null ] );
	}

	/**
	 * @param ?int $pageId Null for the alerts about any page
	 * @return array<int,int> The member of each Echo event that belonged to the deleted notices
	 */
	public function deleteAlertsOf( UserIdentity $member, ?int $pageId ): array {
		$db = $this->databases->getPrimaryDatabase();
		$alerts = array_filter(
			self::fetch( $db->newSelectQueryBuilder()
				->where( [ 'fpn_user' => $member->getId(), 'fpn_kind' => Kind::Change->value ] ) ),
			static fn ( StoredNotice $alert ) => $pageId === null || $alert->notice->news->pageIds() === [ $pageId ]
		);
		$ids = array_column( $alerts, 'id' );
		return $ids ? $this->delete( $db->newSelectQueryBuilder()->where( [ 'fpn_id' => $ids ] ) ) : [];
	}

	/** @return array<int,int> The member of each Echo event that belonged to the deleted notices */
	public function deleteOlderThan( int $time, int $limit ): array {
		$db = $this->databases->getPrimaryDatabase();
		return $this->delete( $db->newSelectQueryBuilder()
			->where( $db->expr( 'fpn_time', '<', $time ) )
			->orderBy( 'fpn_time' )
			->limit( $limit ) );
	}

	private function delete( SelectQueryBuilder $query ): array {
		$rows = iterator_to_array( $query
			->select( [ 'fpn_id', 'fpn_user', 'fpn_event' ] )
			->from( 'footpath_notice' )
			->caller( __METHOD__ )->fetchResultSet() );
		if ( $rows ) {
			$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
				->deleteFrom( 'footpath_notice' )
				->where( [ 'fpn_id' => array_column( $rows, 'fpn_id' ) ] )
				->caller( __METHOD__ )->execute();
		}
		return array_diff_key( array_map( 'intval', array_column( $rows, 'fpn_user', 'fpn_event' ) ), [ 0 => true ] );
	}

	private function update( array $conditions, array $values ): bool {
		$db = $this->databases->getPrimaryDatabase();
		$db->newUpdateQueryBuilder()
			->update( 'footpath_notice' )
			->set( $values )
			->where( $conditions )
			->caller( __METHOD__ )->execute();
		return $db->affectedRows() > 0;
	}

	/** @return StoredNotice[] */
	private static function fetch( SelectQueryBuilder $query ): array {
		$rows = $query->select( self::FIELDS )->from( 'footpath_notice' )->caller( __METHOD__ )->fetchResultSet();
		return array_map( StoredNotice::fromRow( ... ), iterator_to_array( $rows, false ) );
	}
}
