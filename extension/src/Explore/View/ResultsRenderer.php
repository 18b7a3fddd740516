<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\View;

use MediaWiki\Extension\Footpath\Explore\Document;
use MediaWiki\Extension\Footpath\Explore\Explorer;
use MediaWiki\Extension\Footpath\Explore\Findings;
use MediaWiki\Extension\Footpath\Explore\Query;
use MediaWiki\Extension\Footpath\Explore\Sense;
use MediaWiki\Html\Html;

/** The senses to choose from, the added terms and the results. */
class ResultsRenderer {

	private const CAPTION_TERMS = 4;

	public function __construct( private readonly Parts $parts, private readonly Query $query ) {
	}

	public function render( Findings $findings ): string {
		$key = $this->query->isBrowsing() ? 'footpath-explore-best' : 'footpath-explore-results';
		$heading = Html::element( 'h2', [
			'id' => 'footpath-explore-heading',
			'tabindex' => -1,
			'data-status' => $this->parts->msg( 'footpath-explore-status' )
				->numParams( count( $findings->results ) )->text(),
		], $this->parts->msg( $key )->text() );
		$results = Parts::list(
			'footpath-explore-results',
			array_map( $this->result( ... ), $findings->results ),
			'ol'
		);
		return $this->senses( $findings->senses ) . $heading . $this->terms( $findings->added )
			. ( $results ?: $this->nothing() ) . $this->paging( $findings->more );
	}

	/** @param Sense[] $senses */
	private function senses( array $senses ): string {
		$cards = array_map( function ( Sense $sense ): string {
			$chosen = $sense->id === $this->query->sense;
			$terms = array_slice( array_column( $sense->terms, 'term' ), 0, self::CAPTION_TERMS );
			$language = $this->parts->context->getLanguage();
			return Parts::step(
				'sense:' . ( $chosen ? 0 : $sense->id ),
				'sense',
				TermGraph::svg( $sense ) . Parts::isolated( $language->commaList( $terms ) ),
				[ 'id' => "footpath-sense-$sense->id", 'aria-pressed' => $chosen ? 'true' : 'false' ]
			);
		}, $senses );
		return $cards
			? $this->parts->heading( 'footpath-explore-senses' ) . Parts::list( 'footpath-explore-senses', $cards )
			: '';
	}

	/** @param string[] $added */
	private function terms( array $added ): string {
		$chips = [];
		$removed = $this->query->removed;
		foreach ( [ 'remove' => array_diff( $added, $removed ), 'restore' => $removed ] as $verb => $terms ) {
			foreach ( $terms as $term ) {
				$label = $this->parts->msg( "footpath-explore-$verb" )->plaintextParams( $term )->text();
				$chips[] = Parts::step( "$verb:$term", $verb, Parts::isolated( $term ), [
					'id' => 'footpath-term-' . md5( $term ),
					'class' => "footpath-explore-$verb",
					'aria-label' => $label,
					'title' => $label,
				] );
			}
		}
		return $chips ? Html::rawElement( 'div', [ 'class' => 'footpath-explore-row footpath-explore-terms' ],
			Html::element( 'span', [], $this->parts->msg( 'footpath-explore-added' )->text() )
			. Parts::list( 'footpath-explore-chips', $chips )
		) : '';
	}

	private function result( Document $result ): string {
		$snippet = '';
		foreach ( $result->snippet as $place => $part ) {
			$snippet .= $place % 2 ? Html::element( 'mark', [], $part ) : htmlspecialchars( $part );
		}
		return Html::rawElement( 'div', [ 'class' => 'footpath-explore-result' ],
			$this->parts->document( $result ) . Html::rawElement( 'p', [ 'dir' => 'auto' ], $snippet )
		) . Html::rawElement( 'div', [ 'class' => 'footpath-explore-buttons' ],
			$this->markButton( $result, 'relevant', $this->query->relevant )
			. $this->markButton( $result, 'notrelevant', $this->query->notRelevant )
		);
	}

	/** @param int[] $marked */
	private function markButton( Document $result, string $verb, array $marked ): string {
		$pressed = in_array( $result->id, $marked, true );
		$label = $this->parts->msg( "footpath-explore-$verb" )->text();
		return Parts::step( ( $pressed ? 'unmark' : $verb ) . ":$result->id", $verb, htmlspecialchars( $label ), [
			'id' => "footpath-$verb-$result->id",
			'class' => 'cdx-button' . ( $pressed ? ' cdx-button--action-progressive cdx-button--weight-primary' : '' ),
			'aria-pressed' => $pressed ? 'true' : 'false',
			'aria-label' => $this->parts->msg( 'footpath-explore-mark' )
				->plaintextParams( $label, $result->name )->text(),
		] );
	}

	private function nothing(): string {
		$text = $this->query->text;
		$key = $this->query->isBrowsing() ? 'footpath-explore-empty' : 'footpath-explore-nothing';
		return Html::rawElement( 'p', [ 'class' => 'footpath-empty' ],
			$this->parts->msg( $key )->escaped() . ( $text === '' ? '' : ' ' . $this->parts->wikiSearch( $text ) )
		);
	}

	private function paging( bool $more ): string {
		$offset = $this->query->offset;
		$next = $offset + Explorer::LIMIT;
		$targets = ( $offset ? [ 'previous' => max( 0, $offset - Explorer::LIMIT ) ] : [] )
			+ ( $more && $next <= Query::MAX_OFFSET ? [ 'next' => $next ] : [] );
		$html = '';
		foreach ( $targets as $name => $target ) {
			$label = $this->parts->msg( "footpath-explore-$name" )->escaped();
			$html .= Parts::step( "offset:$target", 'offset', $label, [ 'class' => 'cdx-button' ] );
		}
		return Html::rawElement( 'div', [ 'class' => 'footpath-explore-buttons' ], $html );
	}
}
