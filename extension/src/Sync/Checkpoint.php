<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

/**
 * Where the wiki stood at an acknowledgement. It is kept in the wiki's database, so a backup brings back the one of its
 * time, and with it the highest ids that still mean what the sidecar takes them to mean.
 */
class Checkpoint {

	public function __construct(
		public readonly int $mark = 0,
		public readonly int $time = 0,
		public readonly int $member = 0,
		public readonly int $page = 0,
		public readonly int $revision = 0
	) {
	}

	public function withMark( int $mark ): self {
		return new self( ...[ 'mark' => $mark ] + (array)$this );
	}
}
