<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\JsonFields;

/** The readers who came from, or went to, another page. */
class Path {

	public function __construct( public readonly int $page, public readonly ?float $readers ) {
	}

	public static function fromJson( JsonFields $fields ): self {
		return new self( $fields->pageId( 'page' ), Figure::optional( $fields, 'readers' ) );
	}
}
