<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording;

use Wikimedia\Rdbms\IConnectionProvider;

/**
 * Stands a hash in for a network address. The key is random and is erased after its day, since with it anyone could
 * try all IPv4 addresses in minutes.
 */
class SourceHasher {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly string $wikiSecret
	) {
	}

	public function hash( string $address ): string {
		// One household or device commands a whole IPv6 /64, which is the first eight bytes.
		$network = substr( (string)inet_pton( $address ), 0, 8 );
		return substr( hash_hmac( 'sha256', $network, $this->todaysKey() . $this->wikiSecret ), 0, 16 );
	}

	public function eraseOldKeys(): void {
		$db = $this->databases->getPrimaryDatabase();
		$db->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_source_key' )
			->where( $db->expr( 'fpk_day', '<', intdiv( time(), 86400 ) ) )
			->caller( __METHOD__ )->execute();
	}

	private function todaysKey(): string {
		$db = $this->databases->getPrimaryDatabase();
		$today = [ 'fpk_day' => intdiv( time(), 86400 ) ];
		$query = $db->newSelectQueryBuilder()
			->select( 'fpk_key' )
			->from( 'footpath_source_key' )
			->where( $today )
			->caller( __METHOD__ );
		$key = $query->fetchField();
		if ( $key !== false ) {
			return $key;
		}
		$db->newInsertQueryBuilder()
			->insertInto( 'footpath_source_key' )
			->ignore()
			->row( $today + [ 'fpk_key' => bin2hex( random_bytes( 32 ) ) ] )
			->caller( __METHOD__ )->execute();
		// Requests that lost the race share a lock on the new row, and would deadlock if each went on to delete.
		if ( $db->affectedRows() ) {
			$this->eraseOldKeys();
		}
		// Another request may have made the key first, and only a locking read sees past this one's snapshot.
		return $query->lockInShareMode()->fetchField();
	}
}
