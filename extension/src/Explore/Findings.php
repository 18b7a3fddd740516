<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

/** The part of an answer that one reader may see. */
class Findings {

	/**
	 * @param array<int,Document> $results By id, the best first
	 * @param string[] $added
	 * @param Branch[] $path
	 * @param Branch[] $children
	 * @param Branch[] $suggested
	 * @param Sense[] $senses
	 */
	public function __construct(
		public readonly array $results,
		public readonly bool $more,
		public readonly array $added,
		public readonly array $path,
		public readonly array $children,
		public readonly array $suggested,
		public readonly array $senses
	) {
	}
}
