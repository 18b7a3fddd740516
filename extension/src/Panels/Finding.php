<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Extension\Footpath\JsonFields;

/** What is known of one item. */
class Finding {

	/** As in the sidecar. It is told here for items that nobody has answered. */
	public const FEWEST_ANSWERS = 5;

	/**
	 * @param int $missing How many more answers it takes
	 * @param array<?Verdict> $camps Only for an item that divides them
	 * @param bool $divided Whether members stand on opposite sides, so that there is no best answer
	 */
	public function __construct(
		public readonly int $missing = self::FEWEST_ANSWERS,
		public readonly ?Verdict $best = null,
		public readonly array $camps = [],
		public readonly bool $divided = false
	) {
	}

	public static function fromJson( JsonFields $fields ): self {
		return new self(
			$fields->int( 'missing' ),
			Verdict::in( $fields, 'best' ),
			$fields->list( 'camps', Result::MAX_CAMPS, Verdict::in( ... ) ),
			$fields->flag( 'divided' )
		);
	}
}
