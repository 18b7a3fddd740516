<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\JsonFields;
use UnexpectedValueException;

class Contributor {

	public function __construct(
		public readonly int $userId,
		public readonly float $credit,
		public readonly int $pages
	) {
	}

	/** @throws UnexpectedValueException */
	public static function fromJson( JsonFields $fields ): self {
		return new self(
			$fields->pageId( 'user' ), Figure::required( $fields, 'credit' ), $fields->int( 'pages', 0, 0xFFFFFFFF )
		);
	}
}
