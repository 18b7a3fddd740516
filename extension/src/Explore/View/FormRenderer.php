<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\View;

use MediaWiki\Extension\Footpath\Explore\Findings;
use MediaWiki\Extension\Footpath\Explore\Query;
use MediaWiki\Extension\Footpath\Explore\Research\Research;
use MediaWiki\Extension\Footpath\Explore\Search;
use MediaWiki\Extension\Footpath\SubmitButton;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;

/** The whole of Explore. The script replaces its regions, and not what the reader may be typing or dragging. */
class FormRenderer {

	private const LONG_TEXT = 120;

	/**
	 * @param ?Research $research The one that the reader opened
	 * @param ?string $address The query part of this search's URL, or null if that would be too long
	 */
	public function __construct(
		private readonly Parts $parts,
		private readonly Search $search,
		private readonly ?Research $research,
		private readonly ?string $address
	) {
	}

	/** @param string $notices HTML */
	public function render( ?Findings $findings, string $notices ): string {
		$query = $this->search->query;
		$page = SpecialPage::getTitleFor( 'Explore' );
		$steering = new SteeringRenderer( $this->parts, $this->search );
		$tree = $findings ? ( new TreeRenderer( $this->parts ) )->render( $findings ) : '';
		$results = $findings ? ( new ResultsRenderer( $this->parts, $query ) )->render( $findings ) : '';
		$panel = self::region( 'marks', $steering->marks( $findings->results ?? [] ) ) . $steering->sliders()
			. self::region( 'saving', $this->saving() );
		return Html::rawElement( 'form', [
			'id' => 'footpath-explore',
			'class' => 'footpath-explore',
			'method' => 'post',
			'action' => $page->getLocalURL(),
			'autocomplete' => 'off',
			'data-url' => $this->address === null ? null : $page->getLocalURL( $this->address ),
		], $this->searchBox()
			. self::region( 'tree', $this->hiddenFields() . $notices . $tree )
			. Html::rawElement( 'div', [ 'class' => 'footpath-explore-columns' ],
				self::region( 'found', $results )
				. Html::rawElement( 'div', [ 'class' => 'footpath-explore-panel' ], $panel )
			)
			. Html::element( 'div', [ 'class' => 'footpath-explore-status', 'role' => 'status' ] )
		);
	}

	private function searchBox(): string {
		$text = $this->search->query->text;
		$box = Html::element( 'textarea', [
			'name' => 'q',
			'class' => 'cdx-text-area__textarea',
			'rows' => mb_strlen( $text ) > self::LONG_TEXT ? 5 : 1,
			'dir' => 'auto',
			'placeholder' => $this->parts->msg( 'footpath-explore-placeholder' )->text(),
			'aria-label' => $this->parts->msg( 'footpath-explore-placeholder' )->text(),
		], $text );
		return Html::rawElement( 'div', [ 'class' => 'footpath-explore-search', 'role' => 'search' ],
			Html::rawElement( 'div', [ 'class' => 'cdx-text-area' ], $box )
			. Parts::step( 'search', 'search', $this->parts->msg( 'footpath-explore-submit' )->escaped(), [
				'class' => 'cdx-button cdx-button--action-progressive cdx-button--weight-primary',
			] )
		);
	}

	private function hiddenFields(): string {
		$query = $this->search->query;
		$fields = array_diff_key( $query->fields(), Query::WEIGHTS + [ 'q' => '' ] )
			+ array_filter( [ 'was' => $query->textDigest(), 'research' => $this->research?->id ] );
		return implode( array_map( Html::hidden( ... ), array_keys( $fields ), $fields ) );
	}

	private function saving(): string {
		$parts = $this->parts;
		$research = $this->research;
		$html = $parts->heading( 'footpath-explore-saving' );
		if ( $research ) {
			$name = $parts->link( $research->page(), $research->content->name );
			$html .= Html::rawElement(
				'p',
				[],
				$parts->msg( 'footpath-explore-opened' )->rawParams( $name )->escaped()
			);
		}
		$link = fn ( string $page, string $key, array $attributes = [], array $query = [] ) => $parts->link(
			SpecialPage::getTitleFor( $page ), $parts->msg( $key )->text(), $attributes, $query
		);
		$links = [ $link( 'Research', 'footpath-explore-saved' ), $link( 'Explore', 'footpath-explore-restart' ) ];
		if ( $parts->context->getUser()->isNamed() ) {
			$html .= Html::rawElement( 'div', [ 'class' => 'footpath-explore-buttons' ], $this->saveButtons() );
		} else {
			// A search that does not fit a URL has to stay open meanwhile.
			array_unshift( $links, $link(
				'Userlogin',
				'footpath-explore-login',
				$this->address === null ? [ 'target' => '_blank' ] : [],
				[ 'returnto' => $parts->context->getTitle()->getPrefixedText(), 'returntoquery' => $this->address ]
			) );
		}
		return $html . Parts::list( 'footpath-explore-links', $links );
	}

	private function saveButtons(): string {
		$own = $this->research?->isOwnedBy( $this->parts->context->getUser() );
		$targets = $own ? [ 'footpath-explore-update' => $this->research->page( 'edit' ) ] : [];
		$save = $own ? 'footpath-explore-save-new' : 'footpath-explore-save';
		$targets[$save] = SpecialPage::getTitleFor( 'Research', 'new' );
		$html = '';
		foreach ( $targets as $key => $target ) {
			$label = $this->parts->msg( $key )->text();
			$html .= SubmitButton::html( [ 'formaction' => $target->getLocalURL() ], $label );
		}
		return $html;
	}

	private static function region( string $name, string $html ): string {
		return Html::rawElement(
			'div',
			[ 'id' => "footpath-explore-$name", 'class' => 'footpath-explore-region' ],
			$html
		);
	}
}
