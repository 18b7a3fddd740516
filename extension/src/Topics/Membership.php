<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Extension\Footpath\JsonFields;

/** A page's place among the lower topics. */
class Membership {

	/** @param int[] $topics The main one first, and the others by id */
	public function __construct(
		public readonly int $pageId,
		public readonly array $topics,
		public readonly int $authority,
		public readonly bool $question
	) {
	}

	public static function fromJson( JsonFields $member ): self {
		$topics = array_unique( $member->list(
			'topics', 3, static fn ( JsonFields $item, string $label ) => $item->int( $label, 1, Topic::MAX_ID )
		) );
		$others = array_slice( $topics, 1 );
		sort( $others );
		return new self(
			$member->pageId( 'page' ),
			[ ...array_slice( $topics, 0, 1 ), ...$others ],
			$member->int( 'authority', 0, 1000 ),
			$member->flag( 'question' )
		);
	}
}
