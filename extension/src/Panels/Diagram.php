<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Html\Html;

/** The links that the members agree on: a drawing for wide screens, one for narrow ones, and the same in words. */
class Diagram {

	private const MAX_DRAWN = 40;
	private const BOX_HEIGHT = 44;
	private const ROW_HEIGHT = 104;
	private const GAP = 12;

	/** @var array<string,Item> */
	private readonly array $proposed;
	/** @var array<string,Item> */
	private readonly array $agreed;

	/** @param array<string,Item> $items */
	public function __construct( private readonly Words $words, array $items, private readonly Result $result ) {
		$this->proposed = array_filter( $items, static fn ( Item $item ) => $item->kind === Kind::Link );
		$this->agreed = array_filter( $this->proposed, static function ( Item $link ) use ( $result ): bool {
			$finding = $result->of( $link );
			return !$finding->camps && $finding->best?->isSettled()
				&& in_array( $finding->best->option, [ 'raises', 'lowers' ], true );
		} );
	}

	public function html(): string {
		$unclear = $this->result->view === 'unclear';
		if ( $unclear || !$this->agreed ) {
			$why = $this->words->note( $unclear ? 'network-unclear' : 'network-empty' );
			return $this->proposed ? $this->words->heading( 'network' ) . $why : '';
		}
		$sentences = array_map(
			fn ( Item $link ) => '<li>' . $this->words->ofLink( 'says-' . $this->signOf( $link ), $link ) . '</li>',
			$this->agreed
		);
		$drawn = count( $this->agreed ) <= self::MAX_DRAWN;
		return $this->words->heading( 'network' )
			. $this->words->note( 'network-caption', count( $this->agreed ), count( $this->proposed ) )
			. ( $drawn ? $this->drawing( 'wide', 4, 160 ) . $this->drawing( 'narrow', 3, 110 ) : '' )
			. $this->words->details( 'network-words', '<ul>' . implode( '', $sentences ) . '</ul>', !$drawn );
	}

	private function signOf( Item $link ): string {
		return $this->result->of( $link )->best->option;
	}

	private function drawing( string $size, int $widest, int $cell ): string {
		$names = array_values( array_unique( array_merge( ...array_column( $this->agreed, 'parts' ) ) ) );
		$ends = array_map(
			static fn ( Item $link ) =>
				array_map( static fn ( string $name ) => array_search( $name, $names, true ), $link->parts ),
			$this->agreed
		);
		$rows = ( new Layers( array_values( $ends ), $widest ) )->rows;
		$width = $cell * max( 3, ...array_map( 'count', $rows ) );
		$height = ( count( $rows ) - 1 ) * self::ROW_HEIGHT + self::BOX_HEIGHT + self::GAP;
		$centres = [];
		$boxes = '';
		foreach ( $rows as $number => $row ) {
			foreach ( $row as $place => $node ) {
				$x = $width / 2 + ( $place - ( count( $row ) - 1 ) / 2 ) * $cell;
				$y = $number * self::ROW_HEIGHT + ( self::BOX_HEIGHT + self::GAP ) / 2;
				$centres[$node] = [ $x, $y ];
				// HTML wraps and clips a label in any script, which SVG's own text does not.
				$boxes .= Html::rawElement( 'foreignObject', [
					'x' => $x - $cell / 2 + self::GAP,
					'y' => $y - self::BOX_HEIGHT / 2,
					'width' => $cell - 2 * self::GAP,
					'height' => self::BOX_HEIGHT,
				], Html::rawElement( 'div', [ 'title' => $names[$node] ], Words::written( $names[$node] ) ) );
			}
		}
		$arrows = '';
		$box = [ $cell / 2 - self::GAP, self::BOX_HEIGHT / 2 ];
		foreach ( $ends as $key => [ $cause, $effect ] ) {
			$others = array_diff_key( $centres, [ $cause => 0, $effect => 0 ] );
			$returned = in_array( [ $effect, $cause ], $ends, true );
			$arrow = new Arrow( $centres[$cause], $centres[$effect], $box );
			$arrows .= $arrow->html( $this->signOf( $this->agreed[$key] ), $others, $width, $returned );
		}
		return Html::rawElement( 'svg', [
			'class' => "footpath-panel-network footpath-panel-network-$size",
			'viewBox' => "0 0 $width $height",
			'width' => $width,
			'role' => 'img',
			'aria-label' => $this->words->message( 'network' )->text(),
		], $arrows . $boxes );
	}
}
