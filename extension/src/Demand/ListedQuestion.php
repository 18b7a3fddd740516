<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Title\Title;

/** A question that has passed the visibility filter for one reader. */
class ListedQuestion {

	/** @param ?Title $other The question that it repeats, or the reader's page that it is like */
	public function __construct(
		public readonly Title $title,
		public readonly Demand $demand,
		public readonly ?Title $other = null
	) {
	}
}
