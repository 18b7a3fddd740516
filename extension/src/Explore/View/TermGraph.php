<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\View;

use MediaWiki\Extension\Footpath\Explore\Sense;
use MediaWiki\Html\Html;

/** Draws a sense. The terms keep their order from top to bottom, each on a line of its own, so that none overlap. */
class TermGraph {

	private const WIDTH = 220;
	private const HEIGHT = 190;
	private const MARGIN = 12;
	private const SMALLEST_TYPE = 11;
	private const LARGEST_TYPE = 15;
	private const MAX_COLUMNS = 22;
	/** The width of a column of text, as a share of the type's size. */
	private const COLUMN = 0.62;

	public static function svg( Sense $sense ): string {
		$heights = array_column( $sense->terms, 'y' );
		asort( $heights );
		$line = ( self::HEIGHT - 2 * self::MARGIN ) / max( 1, count( $heights ) - 1 );
		$places = [];
		$labels = '';
		foreach ( array_keys( $heights ) as $row => $index ) {
			$term = $sense->terms[$index];
			$text = mb_strimwidth( $term['term'], 0, self::MAX_COLUMNS, '…' );
			$size = round( self::SMALLEST_TYPE + ( self::LARGEST_TYPE - self::SMALLEST_TYPE ) * $term['weight'] );
			$width = mb_strwidth( $text ) * $size * self::COLUMN;
			$places[$index] = [
				'x' => round( $width / 2 + $term['x'] * ( self::WIDTH - $width ) ),
				'y' => round( self::MARGIN + $row * $line ),
			];
			$style = [ 'font-size' => $size, 'font-weight' => $index ? null : 'bold' ];
			$labels .= Html::element( 'text', $places[$index] + $style, $text );
		}
		$lines = '';
		foreach ( $sense->edges as $edge ) {
			$points = array_map( static fn ( int $end ) => implode( ',', $places[$end] ), $edge );
			$lines .= Html::element( 'polyline', [ 'points' => implode( ' ', $points ) ] );
		}
		// Html would put the attribute's name in lower case.
		return '<svg viewBox="0 0 ' . self::WIDTH . ' ' . self::HEIGHT . "\" aria-hidden=\"true\">$lines$labels</svg>";
	}
}
