<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use MediaWiki\Extension\Footpath\Explore\Query;
use MediaWiki\Extension\Footpath\Explore\Search;
use MediaWiki\Extension\Footpath\Explore\View\Parts;
use MediaWiki\Html\Html;

/** Describes the search that a piece of research holds. */
class SearchSummary {

	public function __construct( private readonly Parts $parts ) {
	}

	public function render( Search $search ): string {
		$query = $search->query;
		$language = $this->parts->context->getLanguage();
		$marks = fn ( array $ids ) => $language->commaList(
			array_map( fn ( int $id ) => $this->parts->document( $search->marks[$id] ), $ids )
		);
		$text = static fn ( string $plain ) => $plain === '' ? '' : Parts::isolated( $plain );
		$rows = [
			'footpath-explore-wquery' => $query->text === '' ? '' : Html::element( 'div', [
				'class' => 'footpath-research-text',
				'dir' => 'auto',
			], $query->text ),
			'footpath-research-branch' => $text( $search->branchName ),
			'footpath-explore-relevant' => $marks( $query->relevant ),
			'footpath-explore-notrelevant' => $marks( $query->notRelevant ),
			'footpath-research-removed-terms' => $language->commaList( array_map( $text, $query->removed ) ),
			'footpath-explore-weights' => $query->weights === Query::WEIGHTS
				? ''
				: $this->parts->msg( 'footpath-research-weights' )
					->numParams( array_values( $query->weights ) )->escaped(),
		];
		$html = '';
		foreach ( array_filter( $rows ) as $key => $value ) {
			$html .= Html::element( 'dt', [], $this->parts->msg( $key )->text() ) . "<dd>$value</dd>";
		}
		return $html === '' ? '' : Html::rawElement( 'div', [ 'class' => 'footpath-research' ],
			$this->parts->heading( 'footpath-research-search' ) . "<dl>$html</dl>"
		);
	}
}
