<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Service;

/** How much a page seems to interest a member, and the reading behind that. */
class Estimate {

	/**
	 * @param float $interest From 0 to 1
	 * @param int $last When the page was last read, or 0
	 */
	public function __construct(
		public readonly float $interest,
		public readonly int $views,
		public readonly float $seconds,
		public readonly int $last
	) {
	}
}
