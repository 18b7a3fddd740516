<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\JsonFields;

/** How the sidecar's numbers are read and stored. */
class Figure {

	/** The default of the sidecar's `learning.min_readers`, below which a figure is null. */
	public const MIN_READERS = 3;

	private const MAX = 1_000_000_000_000;
	private const MAX_TIME = 9_999_999_999;
	private const UNIT = 1_000_000;

	public static function required( JsonFields $fields, string $name ): float {
		return $fields->number( $name, self::MAX );
	}

	public static function optional( JsonFields $fields, string $name ): ?float {
		return $fields->has( $name ) ? self::required( $fields, $name ) : null;
	}

	/** MediaWiki would take the time 0 for the present. */
	public static function time( JsonFields $fields, string $name ): int {
		return max( 1, (int)$fields->number( $name, self::MAX_TIME ) );
	}

	public static function toColumn( ?float $figure ): ?int {
		return $figure === null ? null : (int)round( $figure * self::UNIT );
	}

	public static function fromColumn( int|string|null $column ): ?float {
		return $column === null ? null : (int)$column / self::UNIT;
	}
}
