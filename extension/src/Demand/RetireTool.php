<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Content\TextContent;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Parser\MagicWordFactory;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\SlotRecord;
use StatusValue;
use Wikimedia\Rdbms\IDBAccessObject;

/** Low-scored questions, each of which one edit takes out of the lists. Reversed, it brings retired ones back. */
class RetireTool implements ActingTool {

	public function __construct(
		private readonly QuestionRanking $ranking,
		private readonly RevisionLookup $revisions,
		private readonly MagicWordFactory $magicWords,
		private readonly bool $restores = false
	) {
	}

	public function reversed(): self {
		return new self( $this->ranking, $this->revisions, $this->magicWords, !$this->restores );
	}

	public function html( ListRenderer $view, Paging $paging ): string {
		$selection = $this->restores ? Selection::Retired : Selection::Weak;
		$slice = $this->ranking->slice( $selection, $view->context->getAuthority(), $paging );
		$button = $view->button( $this->restores ? 'footpath-demand-restore' : 'footpath-demand-retire' );
		$items = [];
		foreach ( $slice->items as $question ) {
			$pageId = $question->title->getId();
			// A page's properties change only after the response to its edit is sent.
			if ( $pageId !== $view->context->getRequest()->getInt( 'done' ) ) {
				$items[] = $view->question( $question, '', $view->form( [ 'page' => $pageId ], $button ) );
			}
		}
		return $view->list( $items, "footpath-demand-empty-$selection->value" ) . $slice->navigation( $view->context );
	}

	public function act( IContextSource $context ): StatusValue {
		$question = $this->ranking->current( $context->getRequest()->getInt( 'page' ), $context->getAuthority() );
		$revision = $question
			? $this->revisions->getRevisionByTitle( $question, 0, IDBAccessObject::READ_LATEST )
			: null;
		$content = $revision?->getContent( SlotRecord::MAIN );
		if ( !$content instanceof TextContent ) {
			return StatusValue::newFatal( 'footpath-demand-stale' );
		}
		$switch = $this->magicWords->get( QuestionRanking::RETIRED );
		$text = $content->getText();
		if ( !$switch->matchAndRemove( $text ) && $this->restores ) {
			return StatusValue::newFatal( 'footpath-demand-no-switch' );
		}
		$status = OrdinaryEdit::save(
			$context,
			$question,
			$context->msg( $this->restores ? 'footpath-demand-summary-restore' : 'footpath-demand-summary-retire' ),
			[
				'text' => $this->restores ? $text : ltrim( rtrim( $text ) . "\n" . $switch->getSynonym( 0 ), "\n" ),
				'baserevid' => $revision->getId(),
				'nocreate' => 1,
			]
		);
		return $status->isOK() ? StatusValue::newGood( [ 'done' => $question->getId() ] ) : $status;
	}
}
