<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording;

use MediaWiki\Extension\Footpath\JsonFields;
use UnexpectedValueException;

/** One reader's look at one page. The properties are the protocol's fields. */
class View {

	private const MAX_AGE = 86400;
	private const BEACON_FIELDS = [
		'id', 'visit', 'page', 'age', 'seconds', 'printed', 'watched', 'boxShown', 'fromBox',
	];

	public function __construct(
		public readonly string $id,
		public readonly string $visit,
		public readonly int $page,
		public readonly float $time,
		public readonly ?float $seconds = null,
		public readonly bool $printed = false,
		public readonly bool $watched = false,
		public readonly bool $boxShown = false,
		public readonly bool $fromBox = false
	) {
	}

	/**
	 * A beacon gives the view's age instead of its time, because the browser's clock may be wrong.
	 *
	 * @throws UnexpectedValueException
	 */
	public static function fromBeacon( JsonFields $fields, float $now ): self {
		if ( array_diff( $fields->names(), self::BEACON_FIELDS ) ) {
			throw new UnexpectedValueException( 'a view may hold only ' . implode( ', ', self::BEACON_FIELDS ) );
		}
		return new self(
			$fields->hex( 'id', 16 ),
			$fields->hex( 'visit', 16 ),
			$fields->pageId( 'page' ),
			round( $now - $fields->number( 'age', self::MAX_AGE ), 3 ),
			$fields->has( 'seconds' ) ? round( $fields->number( 'seconds', self::MAX_AGE ), 1 ) : null,
			$fields->flag( 'printed' ),
			$fields->flag( 'watched' ),
			$fields->flag( 'boxShown' ),
			$fields->flag( 'fromBox' )
		);
	}
}
