<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Scores\Paging;
use StatusValue;

/** Likely duplicates, each of which one edit turns into a redirect. */
class MergeTool implements ActingTool {

	public function __construct( private readonly QuestionRanking $ranking ) {
	}

	public function html( ListRenderer $view, Paging $paging ): string {
		$slice = $this->ranking->slice( Selection::Duplicates, $view->context->getAuthority(), $paging );
		$items = array_map( static fn ( ListedQuestion $question ) => $view->question(
			$question,
			'footpath-demand-repeats',
			$view->form(
				[ 'page' => $question->title->getId(), 'into' => $question->other->getId() ],
				$view->button( 'footpath-demand-merge' )
			)
		), $slice->items );
		return $view->list( $items, 'footpath-demand-empty-duplicates' ) . $slice->navigation( $view->context );
	}

	public function act( IContextSource $context ): StatusValue {
		$request = $context->getRequest();
		$duplicate = $this->ranking->current( $request->getInt( 'page' ), $context->getAuthority() );
		$original = $this->ranking->current( $request->getInt( 'into' ), $context->getAuthority() );
		if ( !$duplicate || !$original || $duplicate->equals( $original ) ) {
			return StatusValue::newFatal( 'footpath-demand-stale' );
		}
		$target = OrdinaryEdit::target( $original );
		$status = OrdinaryEdit::save(
			$context,
			$duplicate,
			$context->msg( 'footpath-demand-summary-merge' )->plaintextParams( $target ),
			[ 'text' => "#REDIRECT [[$target]]", 'nocreate' => 1 ]
		);
		return $status->isOK() ? StatusValue::newGood( [ 'done' => 1 ] ) : $status;
	}
}
