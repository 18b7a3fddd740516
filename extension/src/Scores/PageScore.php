<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\JsonFields;
use UnexpectedValueException;

/** What the sidecar publishes for one page. */
class PageScore {

	/** @param array<int,float> $shares Of the surviving text, by user id */
	private function __construct(
		public readonly int $pageId,
		public readonly Figures $figures,
		public readonly array $shares,
		public readonly Details $details
	) {
	}

	/** @throws UnexpectedValueException */
	public static function fromJson( JsonFields $fields, int $minReaders ): self {
		$shares = [];
		foreach ( $fields->objects( 'authors', 10_000 ) as $author ) {
			$shares[$author->pageId( 'user' )] = $author->number( 'share', 1 );
		}
		return new self(
			$fields->pageId( 'page' ), Figures::fromJson( $fields, $minReaders ), $shares, Details::fromJson( $fields )
		);
	}
}
