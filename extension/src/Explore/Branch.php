<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

/** A category or a topic in the tree. */
class Branch {

	/** @param string $key `c:` and a category's name, or `t:` and a topic's id */
	public function __construct(
		public readonly string $key,
		public readonly string $name,
		public readonly int $pages
	) {
	}
}
