<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Scores\Figure;

/** A figure before and after an edit, with the sidecar's verdict on the difference. */
class Difference {

	public const NOISE = 'noise';

	public function __construct(
		public readonly float $before,
		public readonly float $after,
		public readonly string $verdict
	) {
	}

	public static function optional( JsonFields $holder, string $name ): ?self {
		if ( !$holder->has( $name ) ) {
			return null;
		}
		$fields = $holder->object( $name );
		return new self(
			Figure::required( $fields, 'before' ),
			Figure::required( $fields, 'after' ),
			$fields->oneOf( 'verdict', 'up', 'down', self::NOISE )
		);
	}
}
