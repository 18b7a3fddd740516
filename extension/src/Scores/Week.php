<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\JsonFields;

/** One point of a page's trend. `week` is when it began. */
class Week {

	public const SECONDS = 7 * 86400;

	public function __construct(
		public readonly int $week,
		public readonly ?float $readers,
		public readonly ?float $score
	) {
	}

	public static function fromJson( JsonFields $fields ): self {
		return new self(
			Figure::time( $fields, 'week' ),
			Figure::optional( $fields, 'readers' ),
			Figure::optional( $fields, 'score' )
		);
	}
}
