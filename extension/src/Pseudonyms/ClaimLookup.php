<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Block\HideUserUtils;
use MediaWiki\Extension\Footpath\Schema\Tables;
use Wikimedia\Rdbms\IConnectionProvider;

/**
 * The public claims. MediaWiki does not tell beforehand which names a page will link to. So the first few pseudonyms
 * are looked up singly, and for a page with more, one query reads all claims.
 */
class ClaimLookup {

	/** A job runner lives much longer than a request. */
	private const SECONDS_FRESH = 2;
	private const ASKED_SINGLY = 8;

	/** @var array<string,?string> */
	private array $claimants = [];
	private bool $complete = false;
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
			[ $this->claimants, $this->complete, $this->loaded ] = [ [], false, microtime( true ) ];
		}
		if ( !$this->complete && !array_key_exists( $name, $this->claimants ) ) {
			$this->complete = count( $this->claimants ) === self::ASKED_SINGLY;
			$this->claimants += $this->claims( $this->complete ? [] : [ 'actor_name' => $name ] ) + [ $name => null ];
		}
		return $this->claimants[$name] ?? null;
	}

	/** @return array<string,string> */
	private function claims( array $conditions ): array {
		$db = $this->databases->getReplicaDatabase();
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'actor_name', 'user_name' ] )
			->from( 'footpath_pseudonym' )
			->join( 'actor', null, 'actor_id = fpy_actor' )
			->join( 'user', null, 'user_id = fpy_owner' )
			->where( [ $db->expr( 'fpy_claimed', '>', 0 ), $this->hidden->getExpression( $db ), ...$conditions ] )
			->caller( __METHOD__ )->fetchResultSet();
		return array_column( iterator_to_array( $rows ), 'user_name', 'actor_name' );
	}
}
