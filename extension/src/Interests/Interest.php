<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

use MediaWiki\Extension\Footpath\Service\Estimate;
use MediaWiki\Title\Title;

/** A row of Special:MyInterests. */
class Interest {

	/**
	 * @param int $correction From 1 to 5, or 0 for none
	 * @param int $rating From 1 to 5, or 0 for none
	 */
	public function __construct(
		public readonly Title $page,
		public readonly ?Estimate $estimate,
		public readonly int $correction,
		public readonly int $rating
	) {
	}
}
