<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

use MediaWiki\Extension\Footpath\JsonFields;

/** One meaning of an ambiguous query, as a graph of terms. */
class Sense {

	private const MAX_TERMS = 12;

	/**
	 * @param array{term:string,x:float,y:float,weight:float}[] $terms The query's own first
	 * @param int[][] $edges Pairs of indexes
	 */
	private function __construct(
		public readonly int $id,
		public readonly array $terms,
		public readonly array $edges
	) {
	}

	public static function read( JsonFields $sense ): self {
		$terms = array_map( static fn ( JsonFields $term ) => [
			'term' => $term->text( 'term', Answer::MAX_BYTES ),
			'x' => $term->number( 'x', 1 ),
			'y' => $term->number( 'y', 1 ),
			'weight' => min( 1.0, $term->number( 'weight', PHP_INT_MAX ) ),
		], $sense->objects( 'terms', self::MAX_TERMS ) );
		$end = static fn ( JsonFields $item, string $label ) => $item->int( $label, 0, count( $terms ) - 1 );
		$edge = static fn ( JsonFields $item, string $label ) => $item->list( $label, 2, $end );
		return new self( $sense->int( 'id', 1 ), $terms, $sense->list( 'edges', self::MAX_TERMS ** 2, $edge ) );
	}
}
