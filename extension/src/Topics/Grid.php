<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

/** Gives each topic a cell of its own near its published place, so that no two labels can collide. */
class Grid {

	/** The spare cells are what lets near topics look near. */
	private const CELLS_PER_TOPIC = 1.4;

	/** @var array<int,array{int,int}> Each topic's column and row */
	public readonly array $cells;
	public readonly int $rows;

	/** @param array<int,Topic> $topics By id. The first get the first pick. */
	public function __construct( array $topics, public readonly int $columns ) {
		$rows = (int)ceil( count( $topics ) * self::CELLS_PER_TOPIC / $columns );
		$wantedColumns = self::stretched( array_column( $topics, 'x', 'id' ), $columns - 1 );
		$wantedRows = self::stretched( array_column( $topics, 'y', 'id' ), $rows - 1 );
		$free = array_map(
			static fn ( int $cell ) => [ $cell % $columns, intdiv( $cell, $columns ) ], range( 0, $rows * $columns - 1 )
		);
		$cells = [];
		foreach ( array_keys( $topics ) as $id ) {
			$distances = array_map(
				static fn ( array $cell ) => hypot( $cell[0] - $wantedColumns[$id], $cell[1] - $wantedRows[$id] ), $free
			);
			$nearest = array_search( min( $distances ), $distances, true );
			$cells[$id] = $free[$nearest];
			unset( $free[$nearest] );
		}
		$usedRows = array_unique( array_column( $cells, 1 ) );
		sort( $usedRows );
		$this->rows = count( $usedRows );
		$this->cells = array_map(
			static fn ( array $cell ) => [ $cell[0], array_search( $cell[1], $usedRows, true ) ], $cells
		);
	}

	/**
	 * @param array<int,float> $values
	 * @return array<int,float> From 0 to $end
	 */
	private static function stretched( array $values, int $end ): array {
		$low = min( $values );
		$span = max( $values ) - $low;
		return array_map( static fn ( float $value ) => $end * ( $span ? ( $value - $low ) / $span : 0.5 ), $values );
	}
}
