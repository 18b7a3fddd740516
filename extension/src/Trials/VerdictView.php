<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Html\Html;

/** What an admin reads first: where a trial stands, and what to do next. */
class VerdictView {

	public function __construct( private readonly Phrases $say, private readonly ?Result $result ) {
	}

	/** @param bool $hasLists Whether any page can take part */
	public function html( bool $hasLists ): string {
		$trial = $this->say->trial;
		$problem = match ( true ) {
			$trial->open && !$trial->isRunning() => 'settling',
			!$this->result => 'waiting',
			$trial->open && !$hasLists => "nolists-{$trial->kind->value}",
			default => null,
		};
		return $this->say->note( $this->dates() )
			. ( $problem ? Html::noticeBox( $this->say->message( $problem )->parse(), '' ) : $this->verdict() )
			. ( $this->result && $trial->isRunning() ? $this->progress() : '' );
	}

	private function dates(): string {
		$trial = $this->say->trial;
		$state = $trial->state === 'running' && !$trial->isRunning() ? 'complete' : $trial->state;
		return $this->say->message( "state-$state" )
			->params( $this->say->date( $trial->started ), $this->say->date( $trial->ended ) )->text();
	}

	private function verdict(): string {
		$verdict = $this->result->verdict;
		$losses = array_filter( $this->result->comparisons, static fn ( array $one ) => $one['finding'] === 'worse' );
		$other = $this->say->arm( array_column( $losses, 'arm' )[0] ?? 1 );
		$headline = $this->say->message( "verdict-$verdict" )->params( $this->say->arm( 0 ), $other )->text();
		$advice = [ $this->say->message( "advice-$verdict" )->parse() ];
		if ( $verdict === 'early' ) {
			$days = $this->result->days;
			$advice[] = $this->say->message( $days ? 'days' : 'days-unknown' )->numParams( $days )->escaped();
		} elseif ( $this->say->trial->isRunning() ) {
			$advice[] = $this->say->message( 'decided' )->escaped();
		}
		$html = Html::rawElement( 'p', [], Html::element( 'strong', [], $this->say->capital( $headline ) ) )
			. Html::rawElement( 'p', [], implode( ' ', $advice ) );
		return match ( $verdict ) {
			'better' => Html::successBox( $html, 'footpath-trials-verdict' ),
			'worse' => Html::warningBox( $html, 'footpath-trials-verdict' ),
			default => Html::noticeBox( $html, 'footpath-trials-verdict' ),
		};
	}

	private function progress(): string {
		$context = $this->say->context;
		$planned = $this->say->trial->planned;
		$counted = $context->getLanguage()
			->userTimeAndDate( wfTimestamp( TS_MW, $this->result->time ), $context->getUser() );
		$label = $this->say->message( 'progress' )->numParams( $this->result->readers, $planned )->params( $counted );
		return Html::rawElement( 'label', [ 'class' => 'footpath-trials-progress' ],
			Html::element( 'progress', [ 'value' => $this->result->readers, 'max' => $planned ] ) . $label->escaped()
		);
	}
}
