<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

class Section {

	/** @param Sentence[] $lines */
	public function __construct(
		public readonly Sentence $heading,
		public readonly array $lines,
		public readonly bool $isList = false
	) {
	}
}
