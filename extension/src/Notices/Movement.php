<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Scores\Figure;

/** A page's readers in one week and the next. */
class Movement {

	public function __construct(
		public readonly int $page,
		public readonly ?float $before,
		public readonly ?float $after
	) {
	}

	public static function fromJson( JsonFields $fields ): self {
		return new self(
			$fields->pageId( 'page' ), Figure::optional( $fields, 'before' ), Figure::optional( $fields, 'after' )
		);
	}

	public function sentence( string $key, Recipient $recipient, int $minReaders ): ?Sentence {
		$title = $recipient->title( $this->page );
		return $title ? $recipient->sentence(
			$key,
			$title,
			$recipient->figures->readers( $this->after, $minReaders ),
			$recipient->figures->count( $this->before, $minReaders )
		) : null;
	}
}
