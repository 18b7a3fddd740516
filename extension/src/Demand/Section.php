<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Title\Title;

/** A section of an existing page, with the pages that adopting it makes. */
class Section {

	/** @param Title $source The page, with the section's anchor as its fragment */
	public function __construct(
		public readonly Title $source,
		public readonly int $depth,
		public readonly Title $question,
		public readonly Title $answer,
		public readonly bool $adopted
	) {
	}
}
