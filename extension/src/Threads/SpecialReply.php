<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Extension\Footpath\Pseudonyms\Captcha;
use MediaWiki\Extension\Footpath\Pseudonyms\Poster;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\Registration\ExtensionRegistry;
use MediaWiki\Status\Status;

/** A reply that can go under a pseudonym: to one comment through DiscussionTools, or else at the end of a topic. */
class SpecialReply extends ThreadForm {

	private Topic $topic;
	private int $thread;

	public function __construct(
		private readonly Poster $poster,
		private readonly ThreadLookup $threads,
		private readonly SectionLookup $sections
	) {
		parent::__construct( 'Reply' );
	}

	/** @inheritDoc */
	protected function getFormFields(): array {
		// An open form keeps its text when pseudonyms are turned off. Poster then refuses it.
		if ( !$this->getConfig()->get( 'FootpathPseudonyms' ) && !$this->getRequest()->wasPosted() ) {
			throw $this->refusal( 'footpath-pseudonyms-off' );
		}
		$this->requireNamedUser();
		$this->topic = $this->requestedTopic( $this->sections );
		$this->thread = $this->threads->of( $this->topic->link );
		return [
			'text' => self::textField( 'textarea', 'footpath-reply-text' ) + [
				'autofocus' => true,
				'help-message' => 'footpath-comment-text-help',
			],
		] + $this->poster->fields( $this->getContext(), $this->thread, true );
	}

	protected function alterForm( HTMLForm $form ): void {
		$form->setId( 'footpath-reply' )
			->addPreHtml( $this->msg( 'footpath-reply-to' )->plaintextParams( $this->topic->heading )->parseAsBlock() )
			->addHiddenFields( $this->getRequest()->getValues( 'page', 'topic', 'comment' ) )
			->setSubmitTextMsg( 'footpath-reply-submit' );
	}

	/** @inheritDoc */
	public function onSubmit( array $data, ?HTMLForm $form = null ): Status {
		$comment = $this->getRequest()->getText( 'comment' );
		$talk = $this->topic->link->getPrefixedText();
		$edit = $comment !== '' && ExtensionRegistry::getInstance()->isLoaded( 'DiscussionTools' ) ? [
			'action' => 'discussiontoolsedit',
			'paction' => 'addcomment',
			'page' => $talk,
			'commentid' => $comment,
			'wikitext' => $data['text'],
			'nocontent' => 1,
		] : [
			'title' => $talk,
			'section' => $this->topic->section,
			'appendtext' => Topics::reply( $data['text'] ),
			'summary' => $this->topic->summaryPrefix()
				. $this->msg( 'footpath-reply-summary' )->inContentLanguage()->text(),
			'nocreate' => 1,
		];
		$edit += Captcha::solutionIn( $this->getRequest() );
		$status = $this->poster->post( $this->getContext(), $data, $this->thread, $edit );
		return $status->isOK() ? $this->leaveFor( $this->topic->link ) : Captcha::askIfWanted( $form, $status );
	}
}
