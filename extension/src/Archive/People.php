<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use Wikimedia\Rdbms\IConnectionProvider;

/** The authors of imported posts, as digests that only the wiki's secret key leads to. */
class People {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly string $wikiSecret
	) {
	}

	public function digest( string $authorKey ): string {
		return substr( hash_hmac( 'sha256', "footpath-person/$authorKey", $this->wikiSecret ), 0, 32 );
	}

	/**
	 * @param string[] $people
	 * @return array<string,bool> By person
	 */
	public function areForgotten( array $people ): array {
		$forgotten = $people ? $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( 'ffo_person' )
			->from( 'footpath_forgotten' )
			->where( [ 'ffo_person' => $people ] )
			->caller( __METHOD__ )->fetchFieldValues() : [];
		return array_fill_keys( $forgotten, true ) + array_fill_keys( $people, false );
	}

	/** @return bool Whether that is news */
	public function forget( string $person ): bool {
		$db = $this->databases->getPrimaryDatabase();
		$db->newInsertQueryBuilder()
			->insertInto( 'footpath_forgotten' )
			->ignore()
			->row( [ 'ffo_person' => $person ] )
			->caller( __METHOD__ )->execute();
		return $db->affectedRows() > 0;
	}
}
