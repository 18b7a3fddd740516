<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

/** A contribution in its place under another. */
class Placement {

	public function __construct(
		public readonly Contribution $contribution,
		public readonly bool $weak,
		public readonly bool $fresh
	) {
	}

	/**
	 * Follows the published order. Those not in it yet go straight after the first of their kind.
	 *
	 * @param Contribution[] $attached The oldest first
	 * @return self[]
	 */
	public static function under( Contribution $target, array $attached ): array {
		$unranked = array_column( $attached, null, 'id' );
		$ranked = [];
		foreach ( $target->order as [ $pageId, $weak, $fresh ] ) {
			if ( isset( $unranked[$pageId] ) ) {
				$ranked[] = new self( $unranked[$pageId], $weak, $fresh );
				unset( $unranked[$pageId] );
			}
		}
		$waiting = [];
		foreach ( $unranked as $contribution ) {
			$waiting[$contribution->kind->value][] = new self( $contribution, false, true );
		}
		$places = [];
		foreach ( $ranked as $place ) {
			$kind = $place->contribution->kind->value;
			array_push( $places, $place, ...$waiting[$kind] ?? [] );
			unset( $waiting[$kind] );
		}
		return array_merge( $places, ...array_values( $waiting ) );
	}
}
