<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Extension\Footpath\JsonFields;

/** What the sidecar has made of a panel. */
class Result {

	public const MAX_CAMPS = 4;
	/** With those of items that have left the page, so that undoing an edit brings them back at once. */
	private const MAX_FINDINGS = 4 * Syntax::MAX_ITEMS;

	/**
	 * @param array<string,Finding> $findings By the item's key
	 * @param int[] $camps Their sizes
	 * @param array{int,int,int}[] $points Across and up in percent, and the camp
	 */
	public function __construct(
		public readonly string $view = 'few',
		public readonly int $members = 0,
		private readonly array $findings = [],
		public readonly float $ratio = 0,
		public readonly array $camps = [],
		public readonly array $points = []
	) {
	}

	public static function fromJson( JsonFields $fields ): self {
		$findings = [];
		foreach ( $fields->objects( 'findings', self::MAX_FINDINGS ) as $finding ) {
			$findings[$finding->text( 'item', Item::KEY_BYTES )] = Finding::fromJson( $finding );
		}
		return new self(
			$fields->oneOf( 'view', 'few', 'short', 'shared', 'camps', 'unclear' ),
			$fields->int( 'members' ),
			$findings,
			$fields->number( 'ratio', 100 ),
			$fields->list( 'camps', self::MAX_CAMPS, static fn ( JsonFields $in, string $size ) => $in->int( $size ) ),
			array_map( static fn ( JsonFields $point ) => [
				$point->int( 'x', 0, 100 ), $point->int( 'y', 0, 100 ), $point->int( 'camp', 0, self::MAX_CAMPS - 1 ),
			], $fields->objects( 'points', 2 * BallotStore::MAX_MEMBERS ) )
		);
	}

	public function of( Item $item ): Finding {
		return $this->findings[$item->key] ?? new Finding();
	}

	/**
	 * @param array<string,Item> $items
	 * @return int How many more answers it takes before any of them has a result
	 */
	public function missing( array $items ): int {
		return min( array_column( array_map( $this->of( ... ), $items ), 'missing' ) );
	}
}
