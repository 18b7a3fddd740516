<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Html\Html;

/** How the topics of one level connect: a drawing for wide screens, one for narrow ones, and the same in words. */
class Map {

	private const MAX_TOPICS = 30;
	private const TIES_PER_TOPIC = 3;

	/** A cell holds a dot and, below it, three lines of a label. topics.less sets their type. */
	private const CELL_HEIGHT = 100;
	private const DOT_CENTRE = 22;
	private const LABEL_HEIGHT = 54;
	private const MIN_RADIUS = 6;
	private const MAX_RADIUS = 18;

	/** A straight tie would run through the dots between its ends. */
	private const BEND = 0.18;

	/** @var array<int,Topic> */
	private readonly array $topics;
	private readonly bool $partial;
	/** @var array<int,array<int,float>> Strengths, in both directions */
	private array $ties = [];

	/** @param array<int,Topic> $level By id, the largest first */
	public function __construct( private readonly TopicRenderer $view, array $level ) {
		$this->topics = array_slice( $level, 0, self::MAX_TOPICS, true );
		$this->partial = count( $level ) > self::MAX_TOPICS;
		foreach ( $this->topics as $id => $topic ) {
			$links = array_intersect_key( $topic->links, $this->topics, $view->tree->neighbours( $topic ) );
			foreach ( array_slice( $links, 0, self::TIES_PER_TOPIC, true ) as $other => $strength ) {
				$this->ties[$id][$other] = $this->ties[$other][$id] = max( $strength, $this->ties[$id][$other] ?? 0 );
			}
		}
	}

	/** Empty if no two of the topics connect. */
	public function html(): string {
		if ( !$this->ties ) {
			return '';
		}
		$columns = min( 5, (int)ceil( sqrt( 1.5 * count( $this->topics ) ) ) );
		$key = $this->partial ? 'map-partial' : 'map-caption';
		return $this->view->heading( 'map' )
			. $this->view->note( $this->view->message( $key )->numParams( self::MAX_TOPICS )->escaped() )
			. $this->drawing( 'wide', new Grid( $this->topics, $columns ), 150 )
			. $this->drawing( 'narrow', new Grid( $this->topics, min( 3, $columns ) ), 110 )
			. $this->inWords();
	}

	private function drawing( string $size, Grid $grid, int $cellWidth ): string {
		$centres = array_map( static fn ( array $cell ) => [
			( $cell[0] + 0.5 ) * $cellWidth, $cell[1] * self::CELL_HEIGHT + self::DOT_CENTRE,
		], $grid->cells );
		$width = $grid->columns * $cellWidth;
		$height = $grid->rows * self::CELL_HEIGHT;
		$ties = '';
		$nodes = '';
		foreach ( $this->topics as $id => $topic ) {
			$own = '';
			foreach ( $this->ties[$id] ?? [] as $other => $strength ) {
				[ $from, $to ] = [ $centres[min( $id, $other )], $centres[max( $id, $other )] ];
				$tie = self::tie( $from, $to, $strength, $width, $height );
				$own .= $tie;
				$ties .= $id < $other ? $tie : '';
			}
			$node = $this->node( $topic, $centres[$id], $cellWidth );
			$nodes .= "<g class=\"footpath-map-topic\">$own$node</g>";
		}
		return Html::rawElement( 'svg', [
			'class' => "footpath-map footpath-map-$size",
			'viewBox' => "0 0 $width $height",
			'width' => $width,
			'role' => 'group',
			'aria-label' => $this->view->message( 'map' )->text(),
		], $ties . $nodes );
	}

	/** @param array{float,float} $centre */
	private function node( Topic $topic, array $centre, int $cellWidth ): string {
		[ $x, $y ] = $centre;
		$share = $topic->pages / max( 1, ...array_column( $this->topics, 'pages' ) );
		$radius = round( max( self::MIN_RADIUS, self::MAX_RADIUS * sqrt( $share ) ), 1 );
		$name = $this->view->tree->name( $topic );
		$tooltip = $this->view->message( 'map-topic' )->plaintextParams( $name )->numParams( $topic->pages )->text();
		// HTML wraps and clips a label in any script, which SVG's own text does not.
		$label = Html::rawElement( 'foreignObject', [
			'x' => $x - $cellWidth / 2,
			'y' => $y + $radius + 2,
			'width' => $cellWidth,
			'height' => self::LABEL_HEIGHT,
		], '<div>' . Html::element( 'bdi', [], $name ) . '</div>' );
		return Html::rawElement(
			'a',
			[ 'href' => Topic::specialPage( $topic->id )->getLocalURL() ],
			Html::element( 'title', [], $tooltip )
				. Html::element( 'circle', [ 'cx' => $x, 'cy' => $y, 'r' => $radius ] ) . $label
		);
	}

	/**
	 * Bows towards the middle of the drawing, so that it stays inside.
	 *
	 * @param array{float,float} $from
	 * @param array{float,float} $to
	 */
	private static function tie( array $from, array $to, float $strength, int $width, int $height ): string {
		[ $x, $y ] = [ ( $from[0] + $to[0] ) / 2, ( $from[1] + $to[1] ) / 2 ];
		[ $acrossX, $acrossY ] = [ $from[1] - $to[1], $to[0] - $from[0] ];
		$bend = $acrossX * ( $width / 2 - $x ) + $acrossY * ( $height / 2 - $y ) < 0 ? -self::BEND : self::BEND;
		$control = round( $x + $bend * $acrossX ) . ' ' . round( $y + $bend * $acrossY );
		return Html::element( 'path', [
			'd' => "M$from[0] $from[1]Q$control $to[0] $to[1]",
			'stroke-width' => round( 1 + 3 * $strength, 1 ),
		] );
	}

	private function inWords(): string {
		$entries = '';
		foreach ( array_intersect_key( $this->topics, $this->ties ) as $id => $topic ) {
			$ties = $this->ties[$id];
			arsort( $ties );
			$links = array_map( fn ( int $other ) => $this->view->link( $this->topics[$other] ), array_keys( $ties ) );
			$entries .= '<dt>' . $this->view->link( $topic ) . '</dt><dd>'
				. implode( $this->view->message( 'separator' )->escaped(), $links ) . '</dd>';
		}
		return $this->view->details( 'map-words', "<dl>$entries</dl>" );
	}
}
