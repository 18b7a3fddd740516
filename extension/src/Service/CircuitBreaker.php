<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Service;

use Wikimedia\ObjectCache\BagOStuff;
use Wikimedia\Timestamp\ConvertibleTimestamp;

/** Stops all of the wiki's requests from waiting for a service that has just failed one. */
class CircuitBreaker {

	private const REST_SECONDS = 30;
	private const TRIAL_SECONDS = 5;

	/** @param BagOStuff $stash Falls back on the database where the wiki has no object cache */
	public function __construct( private readonly BagOStuff $stash, private readonly string $url ) {
	}

	/** After the rest, one request at a time tries the service while the others go on without it. */
	public function admits(): bool {
		$failedAt = $this->stash->get( $this->key( 'failed' ) );
		if ( $failedAt === false ) {
			return true;
		}
		return ConvertibleTimestamp::time() >= $failedAt + self::REST_SECONDS
			&& $this->stash->add( $this->key( 'trial' ), 1, self::TRIAL_SECONDS );
	}

	public function noteFailure(): void {
		$this->stash->set( $this->key( 'failed' ), ConvertibleTimestamp::time(), BagOStuff::TTL_HOUR );
	}

	public function noteSuccess(): void {
		$failedAt = $this->stash->get( $this->key( 'failed' ) );
		// An answer that was already under way when another request failed proves nothing.
		if ( $failedAt !== false && ConvertibleTimestamp::time() >= $failedAt + self::REST_SECONDS ) {
			$this->stash->delete( $this->key( 'failed' ) );
		}
	}

	/** A sidecar that comes back on another port starts with a clean record. */
	private function key( string $name ): string {
		return $this->stash->makeKey( 'footpath-service', $name, md5( $this->url ) );
	}
}
