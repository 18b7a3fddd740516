<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Extension\Footpath\Pseudonyms\Poster;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Html\Html;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Status\Status;
use MediaWiki\Title\Title;
use PermissionsError;
use Wikimedia\Rdbms\IDBAccessObject;

/** Turns a topic's comment into a question or an answer, and links each to the other. */
class SpecialPromoteComment extends ThreadForm {

	/** Leaves room in a title for the number of an answer. */
	private const STEM_BYTES = 220;

	private Topic $topic;
	private int $thread;

	public function __construct(
		private readonly Poster $poster,
		private readonly ThreadLookup $threads,
		private readonly SectionLookup $sections,
		private readonly RevisionLookup $revisions,
		private readonly Settings $settings
	) {
		parent::__construct( 'PromoteComment' );
	}

	/** @inheritDoc */
	protected function getFormFields(): array {
		if ( !$this->getConfig()->get( 'FootpathComments' ) || !$this->settings->faq ) {
			throw $this->refusal( 'footpath-promote-off' );
		}
		$this->requireNamedUser();
		$this->topic = $this->requestedTopic( $this->sections );
		if ( !$this->getAuthority()->probablyCan( 'edit', $this->topic->link ) ) {
			throw new PermissionsError( 'edit' );
		}
		$this->thread = $this->threads->of( $this->topic->link );
		$head = Title::newFromID( $this->thread );
		$question = $head && $this->isQuestion( $head ) ? $head : null;
		return [
			'kind' => [
				'type' => 'radio',
				'label-message' => 'footpath-promote-kind',
				'options-messages' => [ 'footpath-promote-question' => 'question', 'footpath-promote-answer' => 'answer' ],
				'default' => $question ? 'answer' : 'question',
			],
			'question' => self::textField( 'text', 'footpath-promote-title' ) + [
				'default' => $question?->getText() ?? $this->topic->heading,
				'help-message' => 'footpath-promote-title-help',
			],
			'text' => self::textField( 'textarea', 'footpath-promote-text' ) + [
				'default' => Topics::firstComment( $this->topic->wikitext ),
			],
		] + $this->poster->fields( $this->getContext(), $this->thread, false );
	}

	protected function alterForm( HTMLForm $form ): void {
		$form->setId( 'footpath-promote' )
			->addPreHtml( $this->msg( 'footpath-promote-help' )->plaintextParams( $this->topic->heading )->parseAsBlock() )
			->addHiddenFields( $this->getRequest()->getValues( 'page', 'topic' ) )
			->setSubmitTextMsg( 'footpath-promote-submit' );
	}

	/** @inheritDoc */
	public function onSubmit( array $data ): Status {
		$isAnswer = $data['kind'] === 'answer';
		$question = Title::makeTitleSafe( $this->settings->questionNamespace, $data['question'] );
		$problem = match ( true ) {
			!$question || $question->hasFragment() => 'footpath-promote-bad-title',
			$isAnswer => $this->isQuestion( $question ) ? null : 'footpath-promote-no-question',
			default => $question->exists() ? 'footpath-promote-exists' : null,
		};
		if ( $problem ) {
			return Status::newFatal( $problem );
		}
		$page = $isAnswer ? $this->answerTitle( $question ) : $question;
		$origin = $this->words( 'footpath-promote-origin', $this->topic->link, $this->topic->heading );
		$status = $this->poster->post( $this->getContext(), $data, $isAnswer ? $question->getId() : $this->thread, [
			'title' => $page->getPrefixedText(),
			'text' => ( $isAnswer ? "{{#footpath-answers:{$question->getPrefixedText()}}}\n" : '' )
				. "{$data['text']}\n\n''$origin''",
			'summary' => $origin,
			'createonly' => 1,
		] );
		if ( !$status->isOK() ) {
			return Status::wrap( $status );
		}
		$author = $this->revisions->getRevisionById( $status->getValue()['edit']['newrevid'], IDBAccessObject::READ_LATEST )
			->getUser( RevisionRecord::RAW );
		$note = $this->words( "footpath-promote-became-{$data['kind']}", $page, $page->getText() );
		$linked = $this->poster->postAs( $this->getContext(), $author->getId(), [
			'title' => $this->topic->link->getPrefixedText(),
			'section' => $this->topic->section,
			'appendtext' => Topics::reply( $note ),
			'summary' => $this->topic->summaryPrefix() . $note,
			'nocreate' => 1,
		] );
		if ( $linked->isOK() ) {
			return $this->leaveFor( $page );
		}
		$this->getOutput()->addHTML( Html::warningBox(
			$this->msg( 'footpath-promote-unlinked', wfEscapeWikiText( $page->getPrefixedText() ) )->parse()
			. $this->msg( $linked->getMessages()[0] )->parseAsBlock()
		) );
		return Status::newGood();
	}

	private function isQuestion( Title $page ): bool {
		return $page->inNamespace( $this->settings->questionNamespace ) && $page->exists()
			&& $this->getAuthority()->definitelyCan( 'read', $page );
	}

	private function answerTitle( Title $question ): Title {
		$stem = mb_strcut( $question->getText(), 0, self::STEM_BYTES );
		$number = 0;
		do {
			$title = Title::makeTitleSafe( $this->settings->answerNamespace, "$stem (" . ++$number . ')' );
		} while ( $title->exists() || $title->hasDeletedEdits() );
		return $title;
	}

	private function words( string $key, Title $target, string $label ): string {
		$fragment = $target->hasFragment() ? '#' . wfEscapeWikiText( $target->getFragment() ) : '';
		$link = "[[{$target->getPrefixedText()}$fragment|" . wfEscapeWikiText( $label ) . ']]';
		return $this->msg( $key, $link )->inContentLanguage()->plain();
	}
}
