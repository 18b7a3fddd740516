<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Html\Html;

/** A signed arrow between two boxes, bent no more than it takes to pass the others. Points are [ x, y ]. */
class Arrow {

	private const STEPS = 60;
	private const BENDS = [ 0, 50, -50, 100, -100, 160, -160, 230, -230, 310, -310 ];
	private const CLEARANCE = 3;

	/** @param float[] $box Half the width and half the height of every box */
	public function __construct(
		private readonly array $from,
		private readonly array $to,
		private readonly array $box
	) {
	}

	/**
	 * @param float[][] $others The centres of the other boxes
	 * @param bool $returned Whether there is an arrow the other way, which a straight one would hide
	 */
	public function html( string $sign, array $others, int $width, bool $returned ): string {
		$fewest = INF;
		foreach ( array_slice( self::BENDS, (int)$returned ) as $bend ) {
			$tried = $this->course( $bend );
			$clashes = count( array_filter(
				$tried,
				fn ( array $point ) => $point[0] < 0 || $point[0] > $width || $point[1] < 0
					|| $this->isInAny( $point, $others )
			) );
			if ( $clashes < $fewest ) {
				[ $fewest, $course ] = [ $clashes, $tried ];
			}
			if ( !$clashes ) {
				break;
			}
		}
		[ $before, $tip ] = array_slice( $course, -2 );
		$angle = round( rad2deg( atan2( $tip[1] - $before[1], $tip[0] - $before[0] ) ) );
		[ $x, $y ] = $course[(int)( 0.35 * count( $course ) )];
		return Html::rawElement(
			'g',
			[ 'class' => "footpath-panel-$sign" ],
			Html::element( 'polyline', [ 'points' => implode( ' ', array_merge( ...$course ) ) ] )
				. Html::element(
					'polygon',
					[ 'points' => '2,0 -8,4.5 -8,-4.5', 'transform' => "translate($tip[0] $tip[1]) rotate($angle)" ]
				)
				. Html::element( 'circle', [ 'cx' => $x, 'cy' => $y, 'r' => 7 ] )
				. Html::element( 'path', [ 'd' => "M$x {$y}m-4 0h8" . ( $sign === 'raises' ? 'm-4-4v8' : '' ) ] )
		);
	}

	/** @return float[][] The points of a parabola that lie outside the two boxes */
	private function course( int $bend ): array {
		[ $right, $down ] = [ $this->to[0] - $this->from[0], $this->to[1] - $this->from[1] ];
		$points = [];
		foreach ( range( 0, self::STEPS ) as $step ) {
			$share = $step / self::STEPS;
			$aside = 2 * $share * ( 1 - $share ) * $bend / hypot( $right, $down );
			$points[] = [
				round( $this->from[0] + $share * $right - $aside * $down, 1 ),
				round( $this->from[1] + $share * $down + $aside * $right, 1 ),
			];
		}
		return array_values(
			array_filter( $points, fn ( array $point ) => !$this->isInAny( $point, [ $this->from, $this->to ] ) )
		);
	}

	/** @param float[][] $centres */
	private function isInAny( array $point, array $centres ): bool {
		foreach ( $centres as [ $x, $y ] ) {
			if ( abs( $point[1] - $y ) < $this->box[1] + self::CLEARANCE
				&& abs( $point[0] - $x ) < $this->box[0] + self::CLEARANCE
			) {
				return true;
			}
		}
		return false;
	}
}
