<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Block\HideUserUtils;
use MediaWiki\Extension\Footpath\Schema\Tables;
use Wikimedia\Rdbms\IConnectionProvider;

/** The public claims. One query serves a whole history or talk page, and none is made until a pseudonym is named. */
class ClaimLookup {

	/** A job runner lives much longer than a request. */
	private const SECONDS_FRESH = 2;

	/** @var array<string,string> */
	private array $claimants = [];
	private float $loaded = 0;

	public function __construct(
		private readonly Tables $tables,
		private readonly IConnectionProvider $databases,
		private readonly HideUserUtils $hidden
	) {
	}

	/** @return ?string The name of the member who claimed it, unless that name is hidden */
	public function claimantOf( string $name ): ?string {
		if ( !Names::fits( $name ) || !$this->tables->exist() ) {
			return null;
		}
		if ( microtime( true ) - $this->loaded > self::SECONDS_FRESH ) {
			$db = $this->databases->getReplicaDatabase();
			$rows = $db->newSelectQueryBuilder()
				->select( [ 'actor_name', 'user_name' ] )
				->from( 'footpath_pseudonym' )
				->join( 'actor', null, 'actor_id = fpy_actor' )
				->join( 'user', null, 'user_id = fpy_owner' )
				->where( [ $db->expr( 'fpy_claimed', '>', 0 ), $this->hidden->getExpression( $db ) ] )
				->caller( __METHOD__ )->fetchResultSet();
			$this->claimants = array_column( iterator_to_array( $rows ), 'user_name', 'actor_name' );
			$this->loaded = microtime( true );
		}
		return $this->claimants[$name] ?? null;
	}
}
