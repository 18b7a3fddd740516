<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\User\UserIdentity;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;

/** Who is behind an account. It ignores the switch, since pseudonyms outlast it. Each call is one query at most. */
class Owners {

	public function __construct( private readonly Tables $tables, private readonly IConnectionProvider $databases ) {
	}

	/** Whether the account is the member's own or one of their pseudonyms. */
	public function actsAs( UserIdentity $member, int $userId ): bool {
		return $member->isRegistered()
			&& ( $member->getId() === $userId || $this->recipients( [ $userId ] )[$userId] === $member->getId() );
	}

	public function isPseudonym( int $userId ): bool {
		return $this->recipients( [ $userId ] )[$userId] !== $userId;
	}

	/**
	 * The answer is secret: use it to reach the owner, and never show it.
	 *
	 * @param int[] $userIds
	 * @return array<int,int> For each, its owner or else itself
	 */
	public function recipients( array $userIds ): array {
		return $this->resolve( $userIds, false );
	}

	/**
	 * @param int[] $userIds
	 * @return array<int,int> For each, its owner if it is a claimed pseudonym, or else itself
	 */
	public function publicIds( array $userIds ): array {
		return $this->resolve( $userIds, true );
	}

	/** @return int[] The member's id, then those of their pseudonyms */
	public function accountsOf( UserIdentity $member ): array {
		if ( !$member->isRegistered() || !$this->tables->exist() ) {
			return [ $member->getId() ];
		}
		$pseudonyms = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( 'fpy_user' )
			->from( 'footpath_pseudonym' )
			->where( [ 'fpy_owner' => $member->getId() ] )
			->caller( __METHOD__ )->fetchFieldValues();
		return [ $member->getId(), ...array_map( 'intval', $pseudonyms ) ];
	}

	/** SQL for the id of the member who has claimed the actor in this column, or 0. */
	public static function claimantSql( IReadableDatabase $db, string $actorColumn ): string {
		$claimant = $db->newSelectQueryBuilder()
			->select( 'fpy_owner' )
			->from( 'footpath_pseudonym' )
			->where( [ "fpy_actor = $actorColumn", $db->expr( 'fpy_claimed', '!=', null ) ] )
			->caller( __METHOD__ )->getSQL();
		return "COALESCE( ( $claimant ), 0 )";
	}

	private function resolve( array $userIds, bool $claimedOnly ): array {
		$userIds = array_map( 'intval', array_values( $userIds ) );
		$resolved = array_combine( $userIds, $userIds );
		if ( !array_filter( $userIds ) || !$this->tables->exist() ) {
			return $resolved;
		}
		$db = $this->databases->getReplicaDatabase();
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'fpy_user', 'fpy_owner' ] )
			->from( 'footpath_pseudonym' )
			->where( [ 'fpy_user' => array_keys( $resolved ) ] )
			->andWhere( $claimedOnly ? [ $db->expr( 'fpy_claimed', '!=', null ) ] : [] )
			->caller( __METHOD__ )->fetchResultSet();
		foreach ( $rows as $row ) {
			$resolved[(int)$row->fpy_user] = (int)$row->fpy_owner;
		}
		return $resolved;
	}
}
