<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

/** What one reader has to do with a discussion. It is empty for a reader without an account. */
class Stake {

	/**
	 * @param array<int,true> $own The contributions that they or their pseudonyms made
	 * @param array<int,int> $ratings For each that they may rate, their rating or 0
	 */
	public function __construct( public readonly array $own = [], public readonly array $ratings = [] ) {
	}
}
