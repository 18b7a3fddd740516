<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Extension\Footpath\JsonFields;

/** An item's best answer, with its probability. */
class Verdict {

	/** The sidecar states no higher probability. */
	public const SUREST = 95;
	private const SETTLED = 80;

	public function __construct( public readonly string $option, public readonly int $percent ) {
	}

	public static function in( JsonFields $fields, string $name ): ?self {
		if ( !$fields->has( $name ) ) {
			return null;
		}
		$verdict = $fields->object( $name );
		return new self( $verdict->text( 'option', Item::KEY_BYTES ), $verdict->int( 'percent', 0, 100 ) );
	}

	public function isSettled(): bool {
		return $this->percent >= self::SETTLED;
	}
}
