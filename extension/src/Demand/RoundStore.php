<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use Wikimedia\Rdbms\IConnectionProvider;

/** When the current rating round was opened. */
class RoundStore {

	private const KEY = [ 'fps_name' => 'round' ];

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** @return int 0 before the first */
	public function start( bool $latest = false ): int {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		return (int)$db->newSelectQueryBuilder()
			->select( 'fps_value' )
			->from( 'footpath_status' )
			->where( self::KEY )
			->caller( __METHOD__ )->fetchField();
	}

	public function open( int $start ): void {
		$this->databases->getPrimaryDatabase()->newReplaceQueryBuilder()
			->replaceInto( 'footpath_status' )
			->uniqueIndexFields( 'fps_name' )
			->row( self::KEY + [ 'fps_value' => (string)$start ] )
			->caller( __METHOD__ )->execute();
	}
}
