<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

/** What one of Explore's buttons does to the query. Its value is a verb, a colon and an argument. */
class Step {

	public const FIELD = 'step';

	/** @return ?Query Null if a list of marks or terms is full */
	public static function take( Query $query, string $step ): ?Query {
		[ $verb, $argument ] = explode( ':', $step, 2 ) + [ '', '' ];
		$next = match ( $verb ) {
			'search' => $query->with( offset: 0 ),
			'relevant', 'notrelevant', 'unmark' => self::mark( $query, $verb, $argument ),
			'clear' => $query->with( relevant: [], notRelevant: [], offset: 0 ),
			'enter' => $query->with( branch: Query::isBranch( $argument ) ? $argument : '', offset: 0 ),
			'remove', 'restore' => $query->with(
				removed: self::toggle( $query->removed, $argument, $verb === 'remove' && Query::isTerm( $argument ) ),
				offset: 0
			),
			'sense' => $query->with( sense: Query::number( $argument, Query::MAX_SENSE ), offset: 0 ),
			'offset' => $query->with( offset: Query::number( $argument, Query::MAX_OFFSET ) ),
			default => $query,
		};
		$longest = max( count( $next->relevant ), count( $next->notRelevant ), count( $next->removed ) );
		return $longest > Query::MAX_LIST ? null : $next;
	}

	private static function mark( Query $query, string $verb, string $id ): Query {
		return Query::isId( $id ) ? $query->with(
			relevant: self::toggle( $query->relevant, (int)$id, $verb === 'relevant' ),
			notRelevant: self::toggle( $query->notRelevant, (int)$id, $verb === 'notrelevant' ),
			offset: 0
		) : $query;
	}

	private static function toggle( array $items, int|string $item, bool $present ): array {
		return [ ...array_diff( $items, [ $item ] ), ...$present ? [ $item ] : [] ];
	}
}
