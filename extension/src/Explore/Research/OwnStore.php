<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use MediaWiki\User\UserIdentity;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** One member's research. It is built for that member, and no method can reach a row of anyone else. */
class OwnStore {

	public const MAX_COUNT = 100;

	/** @var array<string,int> */
	private readonly array $owned;

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly UserIdentity $owner
	) {
		$this->owned = [ 'fre_owner' => $owner->getId() ];
	}

	public function find( int $id ): ?Research {
		$row = $this->select( Research::COLUMNS )->andWhere( [ 'fre_id' => $id ] )->caller( __METHOD__ )->fetchRow();
		return $row ? Research::fromRow( $row ) : null;
	}

	/** @return Listing[] The latest first */
	public function listings(): array {
		$rows = $this->select( Listing::COLUMNS )->caller( __METHOD__ )->fetchResultSet();
		return array_map( Listing::fromRow( ... ), iterator_to_array( $rows, false ) );
	}

	/** @return Research[] The latest first */
	public function all(): array {
		$rows = $this->select( Research::COLUMNS )->caller( __METHOD__ )->fetchResultSet();
		return array_map( Research::fromRow( ... ), iterator_to_array( $rows, false ) );
	}

	public function isFull(): bool {
		return $this->select( [ 'fre_id' ] )->caller( __METHOD__ )->fetchRowCount() >= self::MAX_COUNT;
	}

	/**
	 * @param ?Research $source A copy keeps its source's removal, and a copy of one's own fork keeps its credit
	 * @return int The id
	 */
	public function add( Content $content, ?Research $source ): int {
		$removed = $source?->audience === Audience::Removed;
		$inherits = $source?->origin && $source->isOwnedBy( $this->owner );
		$db = $this->databases->getPrimaryDatabase();
		$db->newInsertQueryBuilder()
			->insertInto( 'footpath_research' )
			->row( $this->owned + $content->columns() + [
				'fre_audience' => ( $removed ? Audience::Removed : Audience::Owner )->value,
				'fre_updated' => time(),
				'fre_reason' => $source->reason ?? '',
				'fre_origin' => $inherits ? $source->origin : $source->id ?? 0,
				'fre_origin_owner' => $inherits ? $source->originOwner : $source->owner ?? 0,
			] )
			->caller( __METHOD__ )->execute();
		return $db->insertId();
	}

	public function update( int $id, Content $content ): void {
		$this->set( [ 'fre_id' => $id ], $content->columns() + [ 'fre_updated' => time() ] );
	}

	/** One that a moderator removed stays as it is. */
	public function setPublic( int $id, bool $public ): void {
		[ $from, $to ] = $public ? [ Audience::Owner, Audience::Everyone ] : [ Audience::Everyone, Audience::Owner ];
		$this->set( [ 'fre_id' => $id, 'fre_audience' => $from->value ], [ 'fre_audience' => $to->value ] );
	}

	public function delete( int $id ): void {
		$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_research' )
			->where( $this->owned + [ 'fre_id' => $id ] )
			->caller( __METHOD__ )->execute();
	}

	private function set( array $conditions, array $values ): void {
		$this->databases->getPrimaryDatabase()->newUpdateQueryBuilder()
			->update( 'footpath_research' )
			->set( $values )
			->where( $this->owned + $conditions )
			->caller( __METHOD__ )->execute();
	}

	/** @param string[] $columns */
	private function select( array $columns ): SelectQueryBuilder {
		return $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( $columns )
			->from( 'footpath_research' )
			->where( $this->owned )
			->orderBy( [ 'fre_updated', 'fre_id' ], SelectQueryBuilder::SORT_DESC );
	}
}
