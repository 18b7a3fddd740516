<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Html\Html;

/** The results for the items that the page has now. They are the same for every reader. */
class ResultRenderer {

	private readonly Result $result;

	/** @param array<string,Item> $items */
	public function __construct(
		private readonly Words $words,
		private readonly array $items,
		private readonly PanelState $state
	) {
		$this->result = $state->result;
	}

	public function html(): string {
		$missing = $this->result->missing( $this->items );
		if ( $missing ) {
			return Html::rawElement( 'p', [], $this->words->message( 'view-few', $missing )->parse() );
		}
		$dividing = array_filter( $this->items, function ( Item $item ): bool {
			$finding = $this->result->of( $item );
			return $this->result->camps && ( $finding->camps || $finding->divided );
		} );
		$rest = array_diff_key( $this->items, $dividing );
		return $this->summary( count( $dividing ) )
			. ( new Diagram( $this->words, $this->items, $this->result ) )->html()
			. ( $dividing ? $this->words->heading( 'dividing' ) . $this->list( $dividing ) : '' )
			. ( $rest ? $this->words->heading( $dividing ? 'other-answers' : 'answers' ) . $this->list( $rest ) : '' )
			. ( new KnowledgeMap( $this->words, $this->result ) )->html();
	}

	private function summary( int $dividing ): string {
		$result = $this->result;
		$sizes = array_map( $this->words->context->getLanguage()->formatNum( ... ), $result->camps );
		$verdict = $this->words->message( "view-$result->view", $result->members, count( $sizes ), $dividing )
			->params( $this->words->context->getLanguage()->listToText( $sizes ) );
		return Html::rawElement( 'p', [ 'class' => 'footpath-panel-view' ], $verdict->parse() )
			. ( $this->state->awaited ? $this->words->note( 'awaited', $this->state->awaited ) : '' );
	}

	/** @param array<string,Item> $items */
	private function list( array $items ): string {
		$html = '';
		foreach ( $items as $item ) {
			$finding = $this->result->of( $item );
			$answers = match ( true ) {
				(bool)$finding->camps => '',
				$finding->divided => '<dd><span>' . $this->words->message( 'divided' )->parse() . '</span></dd>',
				default => $this->verdict( $item, $finding->best, '', $finding->missing ),
			};
			foreach ( $finding->camps as $camp => $verdict ) {
				$label = Html::rawElement( 'span', [ 'class' => 'footpath-panel-camp' ], $this->words->camp( $camp ) );
				$answers .= $this->verdict( $item, $verdict, "$label ", 0 );
			}
			$html .= '<div><dt>' . $this->words->question( $item ) . "</dt>$answers</div>";
		}
		return Html::rawElement( 'dl', [ 'class' => 'footpath-panel-findings' ], $html );
	}

	private function verdict( Item $item, ?Verdict $verdict, string $label, int $missing ): string {
		if ( !$verdict || !array_key_exists( $verdict->option, $item->options ) ) {
			$lack = $this->words->message( $missing ? 'missing' : 'missing-camp', $missing )->escaped();
			return "<dd><span class=\"footpath-panel-lack\">$label$lack</span></dd>";
		}
		$bar = Html::rawElement(
			'span',
			[ 'class' => [ 'footpath-panel-bar', 'footpath-panel-unsettled' => !$verdict->isSettled() ] ],
			Html::element( 'span', [ 'style' => "width:$verdict->percent%" ] )
		);
		return "<dd><span>$label<strong>" . $this->words->option( $item, $verdict->option ) . '</strong></span> '
			. '<span class="footpath-panel-odds">' . $this->words->probability( $verdict ) . "$bar</span></dd>";
	}
}
