<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Extension\Footpath\Faq\Forms\Naming;
use MediaWiki\Extension\Footpath\Faq\Index\Markup;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Pseudonyms\Captcha;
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

	private Topic $topic;
	private int $thread;

	public function __construct(
		private readonly Poster $poster,
		private readonly ThreadLookup $threads,
		private readonly SectionLookup $sections,
		private readonly RevisionLookup $revisions,
		private readonly Settings $settings,
		private readonly Naming $naming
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
		$head = Title::newFromID( $this->threads->head( $this->topic->link ) );
		$question = $head && $this->isQuestion( $head ) ? $head : null;
		return [
			'kind' => [
				'type' => 'radio',
				'label-message' => 'footpath-promote-kind',
				'options-messages' => [
					'footpath-promote-question' => 'question',
					'footpath-promote-answer' => 'answer',
				],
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
		$help = $this->msg( 'footpath-promote-help' )->plaintextParams( $this->topic->heading );
		$form->setId( 'footpath-promote' )
			->addPreHtml( $help->parseAsBlock() )
			->addHiddenFields( $this->getRequest()->getValues( 'page', 'topic' ) )
			->setSubmitTextMsg( 'footpath-promote-submit' );
	}

	/** @inheritDoc */
	public function onSubmit( array $data, ?HTMLForm $form = null ): Status {
		$isAnswer = $data['kind'] === 'answer';
		$named = $this->naming->question( $data['question'] );
		if ( !$named->isOK() ) {
			return Status::wrap( $named );
		}
		$question = $named->getValue();
		$problem = match ( true ) {
			$isAnswer => $this->isQuestion( $question ) ? null : 'footpath-promote-no-question',
			default => $question->exists() ? 'footpath-promote-exists' : null,
		};
		if ( $problem ) {
			return Status::newFatal( $problem );
		}
		$page = $isAnswer
			? $this->naming->response( $this->settings->answerNamespace, $question, Kind::Answer )
			: $question;
		$origin = $this->words( 'footpath-promote-origin', $this->topic->link, $this->topic->heading );
		$status = $this->poster->post( $this->getContext(), $data, $isAnswer ? $question->getId() : $this->thread, [
			'title' => $page->getPrefixedText(),
			'text' => ( $isAnswer ? Markup::call( Markup::ANSWERS, $question ) . "\n" : '' )
				. "{$data['text']}\n\n''$origin''",
			'summary' => $origin,
			'createonly' => 1,
		] + Captcha::solutionIn( $this->getRequest() ) );
		if ( !$status->isOK() ) {
			return Captcha::askIfWanted( $form, $status );
		}
		$author = $this->revisions
			->getRevisionById( $status->getValue()['edit']['newrevid'], IDBAccessObject::READ_LATEST )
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

	private function words( string $key, Title $target, string $label ): string {
		$fragment = $target->hasFragment() ? '#' . wfEscapeWikiText( $target->getFragment() ) : '';
		$link = "[[{$target->getPrefixedText()}$fragment|" . wfEscapeWikiText( $label ) . ']]';
		return $this->msg( $key, $link )->inContentLanguage()->plain();
	}
}
