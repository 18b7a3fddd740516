<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

/** Which questions a list holds. Each but the retired has an index that gives them in order of demand. */
enum Selection: string {
	case Important = 'important';
	case Wanted = 'wanted';
	case Unranked = 'new';
	case Duplicates = 'duplicates';
	case Weak = 'retire';
	case Retired = 'retired';

	public function conditions(): array {
		return match ( $this ) {
			self::Important => [ 'fqu_ranked' => 1 ],
			self::Wanted => [ 'fqu_wanted' => 1 ],
			self::Unranked => [ 'fqu_ranked' => 0 ],
			self::Duplicates => [ 'fqu_repeats' => 1 ],
			self::Weak => [ 'fqu_retire' => 1 ],
			self::Retired => [],
		};
	}
}
