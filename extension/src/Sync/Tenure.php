<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

/** Which sidecar the wiki serves, and how far the two have come together. docs/protocol.md explains the marks. */
class Tenure {

	private const KEPT_GAPS = 100;

	/**
	 * @param string $sidecar Empty before the first claim
	 * @param Gap[] $gaps Oldest first
	 */
	public function __construct(
		public readonly string $sidecar = '',
		public readonly Checkpoint $checkpoint = new Checkpoint(),
		private readonly array $gaps = []
	) {
	}

	public static function fromJson( string $json ): self {
		[ $sidecar, $checkpoint, $gaps ] = json_decode( $json, true, flags: JSON_THROW_ON_ERROR );
		return new self( $sidecar, new Checkpoint( ...$checkpoint ), array_map( Gap::fromArray( ... ), $gaps ) );
	}

	public function toJson(): string {
		return json_encode( [ $this->sidecar, $this->checkpoint, $this->gaps ], JSON_THROW_ON_ERROR );
	}

	public function serves( string $sidecar ): bool {
		return $this->sidecar === '' || $this->sidecar === $sidecar;
	}

	/** Not one that the wiki has yet to reach, nor one from before the last claim. */
	public function honours( int $mark ): bool {
		return $mark <= $this->checkpoint->mark && $mark >= max( [ 0, ...array_column( $this->gaps, 'to' ) ] );
	}

	/** The sidecar has no views of a newer account. What it holds under such an id is from before a restore. */
	public function covers( int $member ): bool {
		return !$this->checkpoint->mark || $member <= $this->checkpoint->member;
	}

	public function passedTo( string $sidecar ): self {
		return new self( $sidecar, $this->checkpoint, $this->gaps );
	}

	/** A call that timed out may arrive after a later one. */
	public function advancedTo( Checkpoint $checkpoint ): self {
		return $checkpoint->mark > $this->checkpoint->mark
			? new self( $this->sidecar, $checkpoint, $this->gaps )
			: $this;
	}

	/** The new mark comes from the clock, so that it also passes those of any store that is not here to be asked. */
	public function claimedBy( string $sidecar, int $lastMark ): self {
		$to = max( $lastMark + 2, $this->checkpoint->mark + 2, (int)( microtime( true ) * 1000 ) );
		$gap = new Gap( $this->checkpoint, $to, time(), $lastMark > $this->checkpoint->mark );
		$gaps = array_slice( [ ...$this->gaps, $gap ], -self::KEPT_GAPS );
		return new self( $sidecar, $this->checkpoint->withMark( $to ), $gaps );
	}

	/** @return ?Checkpoint The last that the wiki shares with a store that has gone another way since */
	public function partingFrom( int $mark ): ?Checkpoint {
		$gaps = array_filter( $this->gaps, static fn ( Gap $gap ) => $gap->holds( $mark ) );
		return $gaps ? reset( $gaps )->from : null;
	}

	public function lastRestore(): ?Gap {
		$gaps = array_filter( $this->gaps, static fn ( Gap $gap ) => $gap->restored );
		return $gaps ? end( $gaps ) : null;
	}
}
