<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Html\Html;

/** The figures behind a verdict. */
class FiguresView {

	public function __construct( private readonly Phrases $say, private readonly Result $result ) {
	}

	public function html(): string {
		if ( !$this->result->rates['followed'] ) {
			return $this->say->note( $this->say->message( 'too-few' )->text() );
		}
		$comparisons = implode( array_map( $this->comparison( ... ), $this->result->comparisons ) );
		$summary = Html::element( 'summary', [], $this->say->message( 'strata' )->text() );
		return $this->rates( 'followed' )
			. ( $comparisons ? "<ul>$comparisons</ul>" : '' )
			. $this->rates( 'relevant' )
			. $this->questionnaire()
			. Html::rawElement( 'details', [], $summary . $this->strata( 'weeks' ) . $this->strata( 'topics' ) );
	}

	private function rates( string $measure ): string {
		$rates = array_filter( $this->result->rates[$measure] );
		if ( count( $rates ) < count( Trial::ARMS ) ) {
			return '';
		}
		$scale = max( 0.01, ...array_column( $rates, 'high' ) );
		$length = static fn ( float $share ) => sprintf( '%.1F%%', 100 * $share / $scale );
		$rows = '';
		foreach ( $rates as $arm => [ 'share' => $share, 'low' => $low, 'high' => $high, 'total' => $total ] ) {
			$line = "margin-inline-start: {$length( $low )}; width: {$length( $high - $low )};";
			$width = "width: {$length( $share )};";
			$bar = Html::element( 'span', [ 'class' => 'footpath-trials-bar', 'style' => $width ] )
				. Html::element( 'span', [ 'class' => 'footpath-trials-error', 'style' => $line ] );
			$figure = $this->say->message( 'rate' )
				->params( array_map( $this->say->percent( ... ), [ $share, $low, $high ] ) )->numParams( $total );
			$rows .= Html::element( 'dt', [], $this->say->armLabel( $arm ) )
				. Html::rawElement( 'dd', [ 'class' => 'footpath-trials-track', 'aria-hidden' => 'true' ], $bar )
				. Html::rawElement( 'dd', [], $figure->parse() );
		}
		return Html::element( 'h3', [], $this->say->message( $measure )->text() )
			. Html::rawElement( 'dl', [ 'class' => 'footpath-trials-rates' ], $rows )
			. $this->say->note( $this->say->message( "$measure-help" )->text() );
	}

	private function comparison( array $comparison ): string {
		[ 'difference' => $difference, 'low' => $low, 'high' => $high ] = $comparison;
		$shares = $comparison['finding'] === 'worse' ? [ $difference, $high, $low ] : [ $difference, $low, $high ];
		$inHundred = static fn ( float $share ) => round( abs( 100 * $share ), abs( $share ) < 0.02 ? 1 : 0 );
		return Html::rawElement( 'li', [], $this->say->message( "finding-{$comparison['finding']}" )
			->params( $this->say->arm( 0 ), $this->say->arm( $comparison['arm'] ) )
			->numParams( array_map( $inHundred, $shares ) )
			->parse() );
	}

	private function questionnaire(): string {
		if ( !$this->say->trial->statements ) {
			return '';
		}
		$language = $this->say->context->getLanguage();
		$html = '';
		foreach ( $this->say->trial->statements as $index => $statement ) {
			$arms = array_filter( $this->result->questionnaire[$index] ?? [] );
			$rows = array_map( fn ( int $point ) => [
				$this->say->message( "point-$point" )->text(),
				...array_map( $language->formatNum( ... ), array_column( $arms, $point - 1 ) ),
			], range( Trial::POINTS, 1 ) );
			$columns = array_map( $this->say->armLabel( ... ), array_keys( $arms ) );
			$html .= $arms ? $this->say->table( $statement, $columns, $rows ) : '';
		}
		return Html::element( 'h3', [], $this->say->message( 'questionnaire' )->text() )
			. ( $html ?: $this->say->note( $this->say->message( 'no-replies' )->text() ) );
	}

	private function strata( string $split ): string {
		$rows = array_map( fn ( array $stratum ) => [
			$this->name( $stratum['name'], $split ),
			...array_map(
				fn ( ?int $followed, ?int $readers ) =>
					$this->say->message( 'of' )->numParams( $followed, $readers )->text(),
				$stratum['followed'],
				$stratum['readers']
			),
		], $this->result->strata[$split] );
		$arms = array_map( $this->say->armLabel( ... ), Trial::ARMS );
		return $this->say->table( $this->say->message( $split )->text(), $arms, $rows );
	}

	/** The sidecar names weeks, and the strata that it has merged, in English. */
	private function name( string $name, string $split ): string {
		return match ( true ) {
			$name === 'Others' => $this->say->message( 'others' )->text(),
			$split === 'weeks' => $this->say->message( 'week' )->numParams( (int)strrchr( $name, ' ' ) )->text(),
			default => $name,
		};
	}
}
