<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

/** Lays a network out in rows, with causes above their effects as far as its loops allow. */
class Layers {

	/** @var int[][] The nodes of each row. The number of a node is its place among all of them. */
	public readonly array $rows;
	/** @var array<int,int[]> */
	private array $causes = [];
	/** @var array<int,int> */
	private array $depths = [];

	/**
	 * @param array{int,int}[] $links From cause to effect
	 * @param int $widest A fuller row is continued in the next
	 */
	public function __construct( array $links, int $widest ) {
		$effects = [];
		foreach ( $links as [ $cause, $effect ] ) {
			$this->causes[$effect][] = $cause;
			$effects[$cause][] = $effect;
		}
		$nodes = array_unique( array_merge( ...$links ) );
		array_map( $this->depthOf( ... ), $nodes );
		$levels = [];
		foreach ( $nodes as $node ) {
			// What has no cause stands just above its first effect, which keeps its arrows short.
			$depth = isset( $this->causes[$node] )
				? $this->depths[$node]
				: min( array_map( $this->depthOf( ... ), $effects[$node] ) ) - 1;
			$levels[$depth][] = $node;
		}
		ksort( $levels );
		$rows = [];
		$across = [];
		foreach ( $levels as $level ) {
			$pull = function ( int $node ) use ( $across ): float {
				$above = array_intersect_key( $across, array_flip( $this->causes[$node] ?? [] ) );
				return $above ? array_sum( $above ) / count( $above ) : 1;
			};
			usort( $level, static fn ( int $one, int $other ) => $pull( $one ) <=> $pull( $other ) );
			foreach ( array_chunk( $level, $widest ) as $row ) {
				$rows[] = $row;
				foreach ( $row as $place => $node ) {
					$across[$node] = ( $place + 0.5 ) / count( $row );
				}
			}
		}
		$this->rows = $rows;
	}

	private function depthOf( int $node ): int {
		if ( !isset( $this->depths[$node] ) ) {
			// A loop ends when it comes back to this.
			$this->depths[$node] = -1;
			$this->depths[$node] = 1 + max( [ -1, ...array_map( $this->depthOf( ... ), $this->causes[$node] ?? [] ) ] );
		}
		return $this->depths[$node];
	}
}
