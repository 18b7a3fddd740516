<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\JsonFields;

/** An author's substantial edit. */
class Edit {

	public function __construct( public readonly int $user, public readonly int $revision, public readonly int $time ) {
	}

	public static function fromJson( JsonFields $fields ): self {
		return new self( $fields->pageId( 'user' ), $fields->int( 'revision', 1 ), Figure::time( $fields, 'time' ) );
	}
}
