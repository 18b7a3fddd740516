<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;
use StatusValue;

/** Searches that keep finding no question. */
class SearchTool implements ActingTool {

	public function __construct( private readonly MissedSearchStore $searches ) {
	}

	public function html( ListRenderer $view, Paging $paging ): string {
		$slice = $this->searches->slice( $paging );
		$form = SpecialPage::getTitleFor( 'AskQuestion' );
		$items = [];
		foreach ( $slice->items as [ $text, $readers ] ) {
			$ask = $view->linkButton( $form, [ 'question' => $text ], 'footpath-demand-ask-it' );
			$items[] = $view->item(
				Html::element( 'bdi', [], $text ),
				$view->context->msg( 'footpath-demand-searchers' )->numParams( $readers )->escaped(),
				$view->form( [ 'search' => $text ], $ask . $view->button( 'footpath-demand-dismiss' ) )
			);
		}
		return $view->list( $items, 'footpath-demand-empty-searches' ) . $slice->navigation( $view->context );
	}

	public function act( IContextSource $context ): StatusValue {
		$this->searches->remove( $context->getRequest()->getText( 'search' ) );
		return StatusValue::newGood( [ 'done' => 1 ] );
	}
}
