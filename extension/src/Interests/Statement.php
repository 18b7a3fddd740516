<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

/** A member's rating of a page, or correction of their estimated interest in it. */
class Statement {

	public const MAX_LEVEL = 5;

	public function __construct( public readonly int $level, public readonly int $time ) {
	}
}
