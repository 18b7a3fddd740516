<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

enum Kind: string {
	case Choice = 'choice';
	case YesNo = 'yes-no';
	case Scale = 'scale';
	case Link = 'link';

	/** @return string[] The keys of the options that all items of this kind have */
	public function options(): array {
		return match ( $this ) {
			self::Choice => [],
			self::YesNo => [ 'yes', 'no' ],
			self::Scale => [ 'p1', 'p2', 'p3', 'p4', 'p5' ],
			self::Link => [ 'raises', 'lowers', 'none' ],
		};
	}
}
