<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** Pages that nobody reaches any more. */
class UnreachedTool implements Tool {

	public function __construct( private readonly UnreachedStore $pages ) {
	}

	public function html( ListRenderer $view, Paging $paging ): string {
		$slice = $this->pages->slice( $view->context->getAuthority(), $paging );
		$label = $view->context->msg( 'whatlinkshere' )->text();
		$items = array_map( static fn ( Title $page ) => $view->item( $view->link( $page ), Html::element(
			'a',
			[ 'href' => SpecialPage::getTitleFor( 'Whatlinkshere', $page->getPrefixedDBkey() )->getLocalURL() ],
			$label
		) ), $slice->items );
		return $view->list( $items, 'footpath-demand-empty-unreached' ) . $slice->navigation( $view->context );
	}
}
