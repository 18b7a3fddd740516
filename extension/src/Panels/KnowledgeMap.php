<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Html\Html;

/** Members as nameless points: how far each agrees with the prevailing view, against the main difference left. */
class KnowledgeMap {

	private const WIDTH = 320;
	private const HEIGHT = 220;
	private const MARGIN = 14;
	private const RADIUS = 4.5;
	/** On the map's scale, the competences 0.7 and 0.4. */
	private const HIGH = 85;
	private const MIDDLING = 70;

	public function __construct( private readonly Words $words, private readonly Result $result ) {
	}

	/** Camps differ in shape as well as in colour. */
	public static function mark( int $camp, float $x, float $y, float $radius ): string {
		$corners = [ 24, 3, 4, 5 ][$camp];
		$radius *= $camp ? 1.25 : 1;
		$points = array_map( static function ( int $corner ) use ( $corners, $x, $y, $radius ): string {
			$angle = 2 * M_PI * $corner / $corners;
			return round( $x + $radius * sin( $angle ), 1 ) . ',' . round( $y - $radius * cos( $angle ), 1 );
		}, range( 1, $corners ) );
		return Html::element(
			'polygon',
			[ 'class' => "footpath-panel-camp-$camp", 'points' => implode( ' ', $points ) ]
		);
	}

	public function html(): string {
		if ( !$this->result->points ) {
			return '';
		}
		$across = array_column( $this->result->points, 0 );
		$from = static fn ( int $least ) => count( array_filter( $across, static fn ( int $x ) => $x >= $least ) );
		[ $high, $middling ] = [ $from( self::HIGH ), $from( self::MIDDLING ) ];
		$legend = array_map(
			fn ( int $camp ) => Html::rawElement( 'span', [], $this->words->camp( $camp ) ),
			array_keys( $this->result->camps )
		);
		$ends = Html::element( 'span', [], $this->words->message( 'map-against' )->text() )
			. Html::element( 'span', [], $this->words->message( 'map-with' )->text() );
		return $this->words->heading( 'map' )
			. $this->words->note( 'map-caption', $high, $middling - $high, count( $across ) - $middling )
			. Html::rawElement( 'div', [ 'class' => 'footpath-panel-map', 'dir' => 'ltr' ], $this->drawing()
				. "<div>$ends</div>" . ( $legend ? '<p>' . implode( ' ', $legend ) . '</p>' : '' ) )
			. $this->words->note( 'ratio', $this->result->ratio );
	}

	private function drawing(): string {
		[ $width, $height ] = [ self::WIDTH, self::HEIGHT ];
		$html = Html::element( 'path', [ 'd' => 'M' . $width / 2 . " 0V{$height}M0 " . $height / 2 . "H$width" ] );
		$places = array_map( static fn ( array $point ) => implode( ' ', $point ), $this->result->points );
		foreach ( array_count_values( $places ) as $place => $members ) {
			[ $x, $y, $camp ] = array_map( 'intval', explode( ' ', $place ) );
			$html .= self::mark(
				$camp,
				self::MARGIN + ( $width - 2 * self::MARGIN ) * $x / 100,
				$height - self::MARGIN - ( $height - 2 * self::MARGIN ) * $y / 100,
				min( self::RADIUS * sqrt( $members ), self::MARGIN )
			);
		}
		return Html::rawElement( 'svg', [
			'viewBox' => "0 0 $width $height",
			'role' => 'img',
			'aria-label' => $this->words->message( 'map' )->text(),
		], $html );
	}
}
