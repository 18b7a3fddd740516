<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\View;

use MediaWiki\Extension\Footpath\Explore\Document;
use MediaWiki\Extension\Footpath\Explore\Query;
use MediaWiki\Extension\Footpath\Explore\Search;
use MediaWiki\Html\Html;

/** The reader's marks, and the sliders that weigh them. */
class SteeringRenderer {

	public function __construct( private readonly Parts $parts, private readonly Search $search ) {
	}

	/** @param array<int,Document> $results These name the outside documents among the marks */
	public function marks( array $results ): string {
		$query = $this->search->query;
		$html = $this->parts->heading( 'footpath-explore-marks' );
		if ( !$query->marked() ) {
			return $html . $this->parts->hint( 'footpath-explore-marks-none' );
		}
		$documents = $results + $this->search->marks;
		$kinds = array_filter( [ 'relevant' => $query->relevant, 'notrelevant' => $query->notRelevant ] );
		foreach ( $kinds as $kind => $ids ) {
			$html .= Html::element( 'h3', [], $this->parts->msg( "footpath-explore-$kind" )->text() ) . Parts::list(
				"footpath-explore-marks footpath-explore-marks-$kind",
				array_map( fn ( int $id ) => $this->mark( $documents[$id] ), $ids )
			);
		}
		$clear = $this->parts->msg( 'footpath-explore-clear' )->escaped();
		return $html . Parts::step( 'clear', 'unmark', $clear, [ 'class' => 'footpath-explore-clear' ] );
	}

	public function sliders(): string {
		$html = $this->parts->heading( 'footpath-explore-weights' );
		foreach ( $this->search->query->weights as $name => $percent ) {
			$label = $this->parts->msg( "footpath-explore-$name" )->text();
			$value = $this->parts->msg( 'percent' )->numParams( $percent )->text();
			$html .= Html::rawElement( 'div', [ 'class' => 'footpath-explore-slider' ],
				Html::element( 'label', [ 'for' => "footpath-$name" ], $label )
				. Html::element( 'span', [ 'aria-hidden' => 'true' ], $value )
				. Html::input( $name, (string)$percent, 'range', [
					'id' => "footpath-$name",
					'min' => 0,
					'max' => Query::MAX_WEIGHT,
					'step' => 10,
				] )
			);
		}
		$apply = $this->parts->msg( 'footpath-explore-apply' )->escaped();
		return Html::rawElement( 'div', [], $html . Parts::step( 'search', 'apply', $apply, [
			'class' => 'cdx-button footpath-explore-apply',
		] ) );
	}

	private function mark( Document $document ): string {
		$label = $this->parts->msg( 'footpath-explore-unmark' )
			->plaintextParams( $this->parts->name( $document ) )->text();
		return Html::rawElement( 'span', [], $this->parts->document( $document ) ) . Parts::step(
			"unmark:$document->id",
			'unmark',
			'×',
			[ 'class' => 'cdx-button cdx-button--weight-quiet', 'aria-label' => $label, 'title' => $label ]
		);
	}
}
