<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\History;

use MediaWiki\Extension\Footpath\JsonFields;
use UnexpectedValueException;

/** How far the sidecar has read a page's history. */
class Bookmark {

	public function __construct(
		public readonly string $title,
		public readonly int $after,
		public readonly string $seal
	) {
	}

	/** @throws UnexpectedValueException */
	public static function fromJson( JsonFields $fields ): self {
		return new self(
			$fields->text( 'title', 1024 ),
			$fields->int( 'after' ),
			$fields->has( 'seal' ) ? $fields->text( 'seal', 128 ) : ''
		);
	}
}
