<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Context\IContextSource;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;

/** Weekly readers as bars, with one author's edits marked. The same figures follow as a table. */
class TrendChart {

	/** The drawing stretches to its box, so these only set proportions. Text stays outside it. */
	private const WIDTH = 540;
	private const HEIGHT = 80;
	private const TOP = 12;
	private const WIDEST_BAR = 44;
	private const WITHHELD_HEIGHT = 4;

	private readonly FigureFormatter $formatter;

	public function __construct( private readonly IContextSource $context ) {
		$this->formatter = FigureFormatter::in( $context );
	}

	/**
	 * @param Week[] $trend
	 * @param Edit[] $edits
	 */
	public function render( array $trend, array $edits, int $minReaders ): string {
		if ( !$trend ) {
			return Html::element( 'p', [ 'class' => 'footpath-note' ], $this->text( 'footpath-trend-empty' ) );
		}
		$start = min( array_column( $trend, 'week' ) );
		$edits = array_filter( $edits, static fn ( Edit $edit ) => $edit->time >= $start );
		$end = max( [ max( array_column( $trend, 'week' ) ) + Week::SECONDS, ...array_column( $edits, 'time' ) ] );
		$readers = array_column( $trend, 'readers' );
		$known = array_filter( $readers, 'is_float' );
		$peak = $known ? max( $known ) : null;
		$x = static fn ( float $time ) => round( ( $time - $start ) / ( $end - $start ) * self::WIDTH, 1 );

		$width = min( self::WIDEST_BAR, round( 0.75 * $x( $start + Week::SECONDS ), 1 ) );
		$shapes = '';
		foreach ( $trend as $week ) {
			$shapes .= $this->bar( $week, $x( $week->week + Week::SECONDS / 2 ), $width, $peak, $minReaders );
		}
		foreach ( $edits as $edit ) {
			$shapes .= $this->mark( $edit, $x( $edit->time ) );
		}
		$summary = $this->context->msg( 'footpath-trend-summary' )
			->numParams( count( $trend ), count( $edits ) )
			->plaintextParams( ...array_map(
				fn ( ?float $count ) => $this->formatter->count( $count, $minReaders ),
				[ reset( $readers ), end( $readers ), $peak ]
			) );
		$drawing = Html::rawElement( 'svg', [
			'viewBox' => '0 0 ' . self::WIDTH . ' ' . self::HEIGHT,
			'preserveAspectRatio' => 'none',
			'role' => 'img',
			'aria-label' => $summary->text(),
		], $shapes );
		return Html::rawElement(
			'div',
			[ 'class' => 'footpath-trend' ],
			$this->legend( $peak, count( $known ) < count( $trend ), (bool)$edits, $minReaders )
				. $drawing . $this->axis( $start, $end ) . $this->table( $trend, $edits, $minReaders )
		);
	}

	private function bar( Week $week, float $middle, float $width, ?float $peak, int $minReaders ): string {
		$height = $week->readers === null
			? self::WITHHELD_HEIGHT
			: max( 1, round( $week->readers / max( 1, $peak ) * ( self::HEIGHT - self::TOP ), 1 ) );
		$tooltip = $this->text( 'footpath-trend-bar', $this->date( $week->week ),
			$this->formatter->readers( $week->readers, $minReaders ) );
		return Html::rawElement( 'rect', [
			'class' => $week->readers === null ? 'footpath-trend-withheld' : 'footpath-trend-bar',
			'x' => $middle - $width / 2,
			'y' => self::HEIGHT - $height,
			'width' => $width,
			'height' => $height,
		], Html::element( 'title', [], $tooltip ) );
	}

	/** The pin's head is a line without length, whose round cap stays round however the drawing stretches. */
	private function mark( Edit $edit, float $x ): string {
		$day = $this->formatter->day( $edit->time, $this->context->getUser() );
		return Html::rawElement(
			'g',
			[ 'class' => 'footpath-trend-edit' ],
			Html::element( 'title', [], $this->text( 'footpath-trend-edit', $day ) )
				. Html::element( 'path', [ 'd' => "M$x 4V" . self::HEIGHT ] )
				. Html::element( 'path', [ 'd' => "M$x 4h0", 'class' => 'footpath-trend-head' ] )
		);
	}

	private function legend( ?float $peak, bool $anyWithheld, bool $anyEdits, int $minReaders ): string {
		$keys = array_filter( [
			'bar' => $peak === null ? '' : $this->text( 'footpath-trend-key', $this->formatter->count( $peak, 0 ) ),
			'withheld' => $anyWithheld ? $this->formatter->readers( null, $minReaders ) : '',
			'edit' => $anyEdits ? $this->text( 'footpath-trend-key-edit' ) : '',
		] );
		$html = '';
		foreach ( $keys as $name => $text ) {
			$html .= Html::element( 'span', [ 'class' => "footpath-key footpath-key-$name" ], $text );
		}
		return Html::rawElement( 'div', [ 'class' => 'footpath-trend-legend', 'aria-hidden' => 'true' ], $html );
	}

	/** Time runs from left to right in every language, as the drawing does. */
	private function axis( int $start, int $end ): string {
		return Html::rawElement(
			'div',
			[ 'class' => 'footpath-trend-axis', 'dir' => 'ltr', 'aria-hidden' => 'true' ],
			Html::element( 'bdi', [], $this->date( $start ) ) . Html::element( 'bdi', [], $this->date( $end - 1 ) )
		);
	}

	/**
	 * @param Week[] $trend
	 * @param Edit[] $edits
	 */
	private function table( array $trend, array $edits, int $minReaders ): string {
		$weeks = array_column( $trend, null, 'week' );
		$start = min( array_keys( $weeks ) );
		$links = array_fill_keys( array_keys( $weeks ), [] );
		foreach ( $edits as $edit ) {
			$links[$edit->time - ( $edit->time - $start ) % Week::SECONDS][] = Html::element(
				'a',
				[ 'href' => SpecialPage::getTitleFor( 'Diff', (string)$edit->revision )->getLocalURL() ],
				$this->formatter->day( $edit->time, $this->context->getUser() )
			);
		}
		krsort( $links );
		$rows = '';
		foreach ( $links as $time => $own ) {
			$week = $weeks[$time] ?? null;
			$rows .= Html::rawElement( 'tr', [], implode( '', [
				Html::element( 'th', [ 'scope' => 'row' ], $this->date( $time ) ),
				Html::element( 'td', [], $week ? $this->formatter->count( $week->readers, $minReaders ) : '–' ),
				Html::element( 'td', [], $week?->score === null ? '–' : $this->formatter->count( $week->score, 0 ) ),
				Html::rawElement( 'td', [], implode( '<br>', $own ) ),
			] ) );
		}
		$headings = array_map(
			fn ( string $key ) => Html::element( 'th', [ 'scope' => 'col' ], $this->text( $key ) ),
			[ 'footpath-trend-week', Measure::Readers->label(), Measure::Score->label(), 'footpath-trend-edits' ]
		);
		return Html::rawElement(
			'details',
			[],
			Html::element( 'summary', [], $this->text( 'footpath-trend-table' ) )
				. Html::rawElement( 'table', [], Html::rawElement( 'tr', [], implode( '', $headings ) ) . $rows )
		);
	}

	private function date( int $time ): string {
		return $this->formatter->week( $time, $this->context->getUser() );
	}

	private function text( string $key, string ...$parameters ): string {
		return $this->context->msg( $key )->plaintextParams( ...$parameters )->text();
	}
}
