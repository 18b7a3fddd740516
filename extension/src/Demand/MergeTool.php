<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Content\TextContent;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Faq\Index\Markup;
use MediaWiki\Extension\Footpath\Faq\View\ContributionLookup;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Title\Title;
use StatusValue;
use Wikimedia\Rdbms\IDBAccessObject;

/** Likely duplicates, each of which one edit turns into a redirect. */
class MergeTool implements ActingTool {

	public function __construct(
		private readonly QuestionRanking $ranking,
		private readonly ContributionLookup $contributions,
		private readonly RevisionLookup $revisions
	) {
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
		$solution = $this->solutionOf( $original, $context ) ? null : $this->solutionOf( $duplicate, $context );
		$target = OrdinaryEdit::target( $original );
		$status = OrdinaryEdit::save(
			$context,
			$duplicate,
			$context->msg( 'footpath-demand-summary-merge' )->plaintextParams( $target ),
			[ 'text' => "#REDIRECT [[$target]]", 'nocreate' => 1 ]
		);
		if ( $status->isOK() && $solution && !$this->markSolved( $context, $original, $solution ) ) {
			$name = wfEscapeWikiText( $solution->getPrefixedText() );
			return StatusValue::newFatal( 'footpath-demand-merge-unmarked', $name );
		}
		return $status->isOK() ? StatusValue::newGood( [ 'done' => 1 ] ) : $status;
	}

	private function solutionOf( Title $question, IContextSource $context ): ?Title {
		$answer = $this->contributions->one( $context->getAuthority(), $question->getId() )?->solution;
		return $answer ? $this->contributions->one( $context->getAuthority(), $answer )?->title : null;
	}

	private function markSolved( IContextSource $context, Title $question, Title $answer ): bool {
		$revision = $this->revisions->getRevisionByTitle( $question, 0, IDBAccessObject::READ_LATEST );
		$content = $revision?->getContent( SlotRecord::MAIN );
		$summary = $context->msg( 'footpath-demand-summary-solved' )
			->plaintextParams( OrdinaryEdit::target( $answer ) );
		return $content instanceof TextContent && OrdinaryEdit::save( $context, $question, $summary, [
			'text' => Markup::replace( Markup::SOLVED, Markup::call( Markup::SOLVED, $answer ), $content->getText() ),
			'baserevid' => $revision->getId(),
			'nocreate' => 1,
		] )->isOK();
	}
}
