<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\View;

use MediaWiki\Extension\Footpath\Explore\Branch;
use MediaWiki\Extension\Footpath\Explore\Findings;
use MediaWiki\Html\Html;

/** Where the reader is in the tree, and where they might go. */
class TreeRenderer {

	private const UNFOLDED = 12;

	public function __construct( private readonly Parts $parts ) {
	}

	public function render( Findings $findings ): string {
		$suggested = array_column( $findings->suggested, null, 'key' );
		$children = array_values( array_diff_key( array_column( $findings->children, null, 'key' ), $suggested ) );
		$rest = array_slice( $children, self::UNFOLDED );
		$summary = $this->parts->msg( 'footpath-explore-more-branches' )->numParams( count( $rest ) )->text();
		$folded = Html::rawElement( 'details', [], Html::element( 'summary', [], $summary ) . $this->chips( $rest ) );
		$unfolded = $this->chips( array_slice( $children, 0, self::UNFOLDED ) );
		return Html::rawElement(
			'nav',
			[ 'aria-label' => $this->parts->msg( 'footpath-explore-tree' )->text() ],
			$this->breadcrumbs( $findings->path )
			. $this->row( 'suggested', $this->chips( $findings->suggested ) )
			. $this->row( 'children', $unfolded . ( $rest ? $folded : '' ) )
		);
	}

	/** @param Branch[] $path */
	private function breadcrumbs( array $path ): string {
		$crumbs = [ new Branch( '', $this->parts->msg( 'footpath-explore-root' )->text(), 0 ), ...$path ];
		$here = end( $crumbs );
		return Parts::list( 'footpath-explore-path', array_map( static fn ( Branch $crumb ) => Parts::step(
			"enter:$crumb->key",
			'path',
			Parts::isolated( $crumb->name ),
			[ 'aria-current' => $crumb === $here ? 'location' : null ]
		), $crumbs ), 'ol' );
	}

	private function row( string $name, string $html ): string {
		return $html === '' ? '' : Html::rawElement(
			'div',
			[ 'class' => "footpath-explore-row footpath-explore-$name" ],
			Html::element( 'span', [], $this->parts->msg( "footpath-explore-$name" )->text() ) . "<div>$html</div>"
		);
	}

	/** @param Branch[] $branches */
	private function chips( array $branches ): string {
		return Parts::list( 'footpath-explore-chips', array_map( fn ( Branch $branch ) => Parts::step(
			"enter:$branch->key",
			'branch',
			Parts::isolated( $branch->name ) . ' '
				. Html::element( 'small', [], $this->parts->context->getLanguage()->formatNum( $branch->pages ) ),
			[
				'aria-label' => $this->parts->msg( 'footpath-explore-branch' )
					->plaintextParams( $branch->name )->numParams( $branch->pages )->text(),
			]
		), $branches ) );
	}
}
