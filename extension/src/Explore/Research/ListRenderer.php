<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use MediaWiki\Extension\Footpath\Explore\View\Parts;
use MediaWiki\Extension\Footpath\Scores\Slice;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;

/** The viewer's own research, and everyone's public research. */
class ListRenderer {

	public function __construct( private readonly Parts $parts ) {
	}

	/**
	 * @param ?Listing[] $own Null for a reader without an account
	 * @param Slice<Listing> $public
	 */
	public function render( ?array $own, Slice $public ): string {
		$html = $this->parts->msg( 'footpath-research-intro' )->parseAsBlock();
		if ( $own !== null ) {
			$label = $this->parts->msg( 'footpath-research-export' )->text();
			$export = $this->parts->link( SpecialPage::getTitleFor( 'Research', 'export' ), $label );
			$html .= $this->section( 'own', $own ) . ( $own ? "<p>$export</p>" : '' );
		}
		$html .= $this->section( 'shared', $public->items ) . $public->navigation( $this->parts->context );
		return Html::rawElement( 'div', [ 'class' => 'footpath-research' ], $html );
	}

	public function details( Audience $audience, int $updated, ?string $ownerName ): string {
		$context = $this->parts->context;
		$date = $context->getLanguage()->userDate( wfTimestamp( TS_MW, $updated ), $context->getUser() );
		$state = $this->parts->msg( 'footpath-research-' . $audience->label() )->text();
		return implode( ' · ', array_filter( [
			Html::element( 'span', [ 'class' => 'footpath-research-audience-' . $audience->label() ], $state ),
			$ownerName === null ? '' : $this->parts->userLink( $ownerName ),
			htmlspecialchars( $date ),
		] ) );
	}

	/** @param Listing[] $listings */
	private function section( string $name, array $listings ): string {
		$items = array_map( fn ( Listing $listing ) =>
			$this->parts->link( SpecialPage::getTitleFor( 'Research', (string)$listing->id ), $listing->name )
			. Html::rawElement(
				'div',
				[ 'class' => 'footpath-explore-hint' ],
				$this->details( $listing->audience, $listing->updated, $listing->ownerName )
			), $listings );
		return $this->parts->heading( "footpath-research-$name" ) . (
			Parts::list( "footpath-research-list footpath-research-$name", $items )
			?: $this->parts->hint( "footpath-research-$name-none" )
		);
	}
}
