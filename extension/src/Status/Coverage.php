<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

/** The pages that could have a list, and those of them that do. */
class Coverage {

	public function __construct(
		public readonly int $pages,
		public readonly int $covered,
		public readonly bool $estimated
	) {
	}
}
