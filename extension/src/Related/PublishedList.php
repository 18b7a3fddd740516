<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

/** What the wiki holds for a page, before any filtering but for deleted pages. */
class PublishedList {

	/**
	 * @param Entry[] $entries
	 * @param int $changed When the page's box last changed, or 0
	 */
	public function __construct(
		public readonly array $entries = [],
		public readonly int $changed = 0
	) {
	}
}
