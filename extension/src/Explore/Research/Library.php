<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use MediaWiki\Block\HideUserUtils;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Scores\Slice;
use MediaWiki\User\UserIdentity;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Public research, without that of hidden users. The rest is reached only through its owner's OwnStore. */
class Library {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly HideUserUtils $hidden
	) {
	}

	public function of( UserIdentity $owner ): OwnStore {
		return new OwnStore( $this->databases, $owner );
	}

	/** @return ?Research The reader's own, or a public one */
	public function find( UserIdentity $reader, int $id ): ?Research {
		if ( $id <= 0 ) {
			return null;
		}
		$row = $this->select( Research::COLUMNS )->andWhere( [ 'fre_id' => $id ] )->caller( __METHOD__ )->fetchRow();
		return $row ? Research::fromRow( $row ) : $this->of( $reader )->find( $id );
	}

	/** @return Slice<Listing> The latest first */
	public function listings( Paging $paging ): Slice {
		return $paging->slice(
			$this->databases->getReplicaDatabase(),
			$this->select( [ ...Listing::COLUMNS, 'user_name' ] )->caller( __METHOD__ ),
			[ 'fre_updated', 'fre_id' ],
			static fn ( array $rows ) => array_map( Listing::fromRow( ... ), $rows )
		);
	}

	/** @return bool Whether it was public */
	public function remove( int $id, string $reason ): bool {
		$db = $this->databases->getPrimaryDatabase();
		$db->newUpdateQueryBuilder()
			->update( 'footpath_research' )
			->set( [ 'fre_audience' => Audience::Removed->value, 'fre_reason' => $reason ] )
			->where( [ 'fre_id' => $id, 'fre_audience' => Audience::Everyone->value ] )
			->caller( __METHOD__ )->execute();
		return $db->affectedRows() > 0;
	}

	/** @param string[] $columns */
	private function select( array $columns ): SelectQueryBuilder {
		$db = $this->databases->getReplicaDatabase();
		return $db->newSelectQueryBuilder()
			->select( $columns )
			->from( 'footpath_research' )
			->join( 'user', null, 'user_id = fre_owner' )
			->where( [ 'fre_audience' => Audience::Everyone->value, $this->hidden->getExpression( $db ) ] );
	}
}
