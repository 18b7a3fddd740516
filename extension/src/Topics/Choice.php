<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

/** What editors decided about a topic. */
class Choice {

	/** In characters. */
	public const MAX_NAME = 100;

	/** @param string $name Empty unless it is renamed */
	public function __construct( public readonly string $name = '', public readonly bool $hidden = false ) {
	}
}
