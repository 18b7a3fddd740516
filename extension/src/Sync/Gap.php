<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

/** The marks that a claim skipped. A store that holds one has seen a course of events that the wiki has lost. */
class Gap {

	/** @param bool $restored Whether the claiming store was ahead of the wiki */
	public function __construct(
		public readonly Checkpoint $from,
		public readonly int $to,
		public readonly int $time,
		public readonly bool $restored
	) {
	}

	public static function fromArray( array $fields ): self {
		return new self( ...[ 'from' => new Checkpoint( ...$fields['from'] ) ] + $fields );
	}

	public function holds( int $mark ): bool {
		return $this->from->mark < $mark && $mark < $this->to;
	}
}
