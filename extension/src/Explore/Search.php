<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

/** A query without the marks and the branch that its reader may not see. SearchScreen makes it. */
class Search {

	/** @param array<int,Document> $marks By id */
	public function __construct(
		public readonly Query $query,
		public readonly array $marks,
		public readonly string $branchName
	) {
	}
}
