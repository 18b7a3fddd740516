<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

/** A decision about some of a page's suggested categories. */
class Verdict {

	/**
	 * @param string[] $categories
	 * @param string $misfiled The category that the editor was told seems wrong
	 */
	public function __construct(
		public readonly Decision $decision,
		public readonly int $pageId,
		public readonly array $categories,
		public readonly string $misfiled
	) {
	}

	/** Whether it is about what the suggestion says now. */
	public function fits( ?Suggestion $suggestion ): bool {
		return $suggestion?->misfiled === $this->misfiled && !array_diff( $this->categories, $suggestion->names() );
	}
}
