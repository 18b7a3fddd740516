<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

/** What Special:MyInterests lists. */
class InterestList {

	/**
	 * @param Interest[] $interests
	 * @param bool $serviceAway The sidecar did not answer, so only the member's own statements are listed
	 * @param bool $erasing The sidecar has yet to erase its part
	 */
	public function __construct(
		public readonly array $interests,
		public readonly bool $serviceAway,
		public readonly bool $erasing
	) {
	}
}
