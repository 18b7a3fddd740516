<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Threads\ThreadLookup;
use MediaWiki\User\User;
use MediaWiki\User\UserIdentity;
use MediaWiki\User\UserIdentityValue;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** A member's own pseudonyms. Every lookup takes the owner, so none can return another's. */
class PseudonymStore {

	public function __construct(
		private readonly Tables $tables,
		private readonly IConnectionProvider $databases,
		private readonly ThreadLookup $threads
	) {
	}

	/** @return Pseudonym[] Newest first, starting below the account id $before */
	public function recent( UserIdentity $owner, int $limit, int $before = 0 ): array {
		return $this->fetch(
			$this->query( $owner )->andWhere( $before ? [ "fpy_user < $before" ] : [] )->limit( $limit )
		);
	}

	/**
	 * @param int[] $pageIds
	 * @return Pseudonym[] The unclaimed ones that took part in the threads that these pages are now in, newest first
	 */
	public function usedOn( UserIdentity $owner, array $pageIds ): array {
		$pageIds = array_values( array_filter( $pageIds ) );
		// Most members have no pseudonym, and are spared the walk through the thread.
		if ( !$pageIds || !$this->fetch( $this->query( $owner )->andWhere( [ 'fpy_claimed' => null ] )->limit( 1 ) ) ) {
			return [];
		}
		return $this->fetch( $this->query( $owner )
			->distinct()
			->join( 'footpath_pseudonym_page', null, 'fpyp_user = fpy_user' )
			->andWhere( [ 'fpyp_page' => $this->threads->pagesAround( $pageIds ), 'fpy_claimed' => null ] ) );
	}

	/** @return Pseudonym[] */
	public function claimed( UserIdentity $owner ): array {
		return $this->fetch( $this->query( $owner )->andWhere( [ 'fpy_claimed > 0' ] ) );
	}

	public function named( UserIdentity $owner, string $name ): ?Pseudonym {
		return $this->fetch( $this->query( $owner )->andWhere( [ 'user_name' => $name ] ) )[0] ?? null;
	}

	/** It may have been made in this very request, so no replica has it yet. */
	public function withId( UserIdentity $owner, int $userId ): ?Pseudonym {
		$query = $this->query( $owner )
			->connection( $this->databases->getPrimaryDatabase() )
			->andWhere( [ 'fpy_user' => $userId ] );
		return $this->fetch( $query )[0] ?? null;
	}

	public function add( UserIdentity $owner, User $account ): Pseudonym {
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( 'footpath_pseudonym' )
			->row( [
				'fpy_user' => $account->getId(),
				'fpy_actor' => $account->getActorId(),
				'fpy_owner' => $owner->getId(),
				'fpy_created' => time(),
			] )
			->caller( __METHOD__ )->execute();
		return new Pseudonym( $account, time(), false );
	}

	/**
	 * Their ancestors are noted too, so that the pseudonym stays in the thread if its post is deleted or detached.
	 *
	 * @param int[] $pageIds At least one that is not 0
	 */
	public function notePages( Pseudonym $pseudonym, array $pageIds ): void {
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( 'footpath_pseudonym_page' )
			->ignore()
			->rows( array_map(
				static fn ( int $pageId ) => [ 'fpyp_user' => $pseudonym->account->getId(), 'fpyp_page' => $pageId ],
				$this->threads->withAncestors( array_values( array_unique( array_filter( $pageIds ) ) ) )
			) )
			->caller( __METHOD__ )->execute();
	}

	/** @return int[] With the pages that their revisions have since been merged or restored into */
	public function pagesOf( Pseudonym ...$pseudonyms ): array {
		$userIds = array_map( static fn ( Pseudonym $one ) => $one->account->getId(), $pseudonyms );
		if ( !$userIds ) {
			return [];
		}
		$db = $this->databases->getPrimaryDatabase();
		$noted = $db->newSelectQueryBuilder()
			->select( 'fpyp_page' )
			->from( 'footpath_pseudonym_page' )
			->where( [ 'fpyp_user' => $userIds ] )
			->caller( __METHOD__ )->fetchFieldValues();
		$edited = $db->newSelectQueryBuilder()
			->select( 'rev_page' )->distinct()
			->from( 'footpath_pseudonym' )
			->join( 'revision', null, 'rev_actor = fpy_actor' )
			->where( [ 'fpy_user' => $userIds ] )
			->caller( __METHOD__ )->fetchFieldValues();
		return array_values( array_unique( array_map( 'intval', [ ...$noted, ...$edited ] ) ) );
	}

	/** @return bool Whether it was still unclaimed */
	public function markClaimed( UserIdentity $owner, Pseudonym $pseudonym ): bool {
		$db = $this->databases->getPrimaryDatabase();
		$db->newUpdateQueryBuilder()
			->update( 'footpath_pseudonym' )
			->set( [ 'fpy_claimed' => time() ] )
			->where( [ 'fpy_user' => $pseudonym->account->getId(), 'fpy_owner' => $owner->getId() ] )
			->andWhere( [ 'fpy_claimed' => null ] )
			->caller( __METHOD__ )->execute();
		return $db->affectedRows() > 0;
	}

	private function query( UserIdentity $owner ): SelectQueryBuilder {
		return $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( [ 'fpy_user', 'fpy_created', 'fpy_claimed', 'user_name', 'user_editcount' ] )
			->from( 'footpath_pseudonym' )
			->join( 'user', null, 'user_id = fpy_user' )
			->where( [ 'fpy_owner' => $owner->getId() ] )
			->orderBy( 'fpy_user', SelectQueryBuilder::SORT_DESC );
	}

	/** @return Pseudonym[] */
	private function fetch( SelectQueryBuilder $query ): array {
		$pseudonyms = [];
		foreach ( $this->tables->exist() ? $query->caller( __METHOD__ )->fetchResultSet() : [] as $row ) {
			$pseudonyms[] = new Pseudonym(
				new UserIdentityValue( (int)$row->fpy_user, $row->user_name ),
				(int)$row->fpy_created,
				$row->fpy_claimed !== null,
				(int)$row->user_editcount
			);
		}
		return $pseudonyms;
	}
}
