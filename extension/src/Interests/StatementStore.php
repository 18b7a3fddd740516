<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

use MediaWiki\User\UserIdentity;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Members' ratings, or their corrections: the two tables have one shape. Every method is about one member. */
class StatementStore {

	private function __construct(
		private readonly IConnectionProvider $databases,
		private readonly string $table,
		private readonly string $prefix
	) {
	}

	public static function ofRatings( IConnectionProvider $databases ): self {
		return new self( $databases, 'footpath_rating', 'fpr' );
	}

	public static function ofCorrections( IConnectionProvider $databases ): self {
		return new self( $databases, 'footpath_interest', 'fpi' );
	}

	/** For reading only, since these rows have more to them. */
	public static function ofImportance( IConnectionProvider $databases ): self {
		return new self( $databases, 'footpath_importance', 'fim' );
	}

	/** @return int 0 if there is none */
	public function level( UserIdentity $member, int $pageId ): int {
		return $this->levels( $member, [ $pageId ] )[$pageId] ?? 0;
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,int> By page
	 */
	public function levels( UserIdentity $member, array $pageIds ): array {
		$rows = $pageIds ? iterator_to_array( $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( [ 'page' => "{$this->prefix}_page", 'level' => "{$this->prefix}_level" ] )
			->from( $this->table )
			->where( $this->key( $member ) + [ "{$this->prefix}_page" => $pageIds ] )
			->caller( __METHOD__ )->fetchResultSet() ) : [];
		return array_map( 'intval', array_column( $rows, 'level', 'page' ) );
	}

	/** @return array<int,Statement> By page, the latest first */
	public function latest( UserIdentity $member, int $limit = PHP_INT_MAX ): array {
		$rows = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( [
				'page' => "{$this->prefix}_page",
				'level' => "{$this->prefix}_level",
				'stated' => "{$this->prefix}_time",
			] )
			->from( $this->table )
			->where( $this->key( $member ) )
			->orderBy( [ 'stated', 'page' ], SelectQueryBuilder::SORT_DESC )
			->limit( $limit )
			->caller( __METHOD__ )->fetchResultSet();
		$statements = [];
		foreach ( $rows as $row ) {
			$statements[$row->page] = new Statement( (int)$row->level, (int)$row->stated );
		}
		return $statements;
	}

	public function save( UserIdentity $member, int $pageId, int $level ): void {
		$key = $this->key( $member, $pageId );
		$values = [ "{$this->prefix}_level" => $level, "{$this->prefix}_time" => time() ];
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( $this->table )
			->row( $key + $values )
			->onDuplicateKeyUpdate()
			->uniqueIndexFields( array_keys( $key ) )
			->set( $values )
			->caller( __METHOD__ )->execute();
	}

	/** @return bool Whether there was one */
	public function remove( UserIdentity $member, int $pageId ): bool {
		return $this->delete( $this->key( $member, $pageId ) ) > 0;
	}

	public function removeAll( UserIdentity $member ): void {
		$this->delete( $this->key( $member ) );
	}

	private function delete( array $key ): int {
		$db = $this->databases->getPrimaryDatabase();
		$db->newDeleteQueryBuilder()->deleteFrom( $this->table )->where( $key )->caller( __METHOD__ )->execute();
		return $db->affectedRows();
	}

	private function key( UserIdentity $member, ?int $pageId = null ): array {
		return [ "{$this->prefix}_user" => $member->getId() ]
			+ ( $pageId === null ? [] : [ "{$this->prefix}_page" => $pageId ] );
	}
}
