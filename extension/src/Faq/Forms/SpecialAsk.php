<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\Extension\Footpath\Pseudonyms\Poster;
use MediaWiki\Html\Html;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\Status\Status;

class SpecialAsk extends PostingPage {

	public function __construct(
		Poster $poster,
		private readonly Naming $naming,
		private readonly SimilarLookup $similar
	) {
		parent::__construct( 'AskQuestion', $poster );
	}

	protected function getFormFields(): array {
		return [
			'question' => [
				'type' => 'text',
				'name' => 'question',
				'id' => 'footpath-ask-question',
				'label-message' => 'footpath-ask-question',
				'help-message' => 'footpath-ask-question-help',
				'required' => true,
				'autocomplete' => 'off',
			],
			'text' => [
				'type' => 'textarea',
				'name' => 'text',
				'rows' => 6,
				'label-message' => 'footpath-ask-text',
				'help-message' => 'footpath-ask-text-help',
			],
		] + $this->poster->fields( $this->getContext(), 0, false );
	}

	protected function alterForm( HTMLForm $form ): void {
		parent::alterForm( $form );
		$this->getOutput()->addModules( 'ext.footpath.faq.ask' );
		// The question whose likes the asker has been shown. The script sets it too.
		$request = $this->getRequest();
		$form->addHiddenField( 'compared', $request->wasPosted() ? $request->getText( 'question' ) : '' );
		$form->setSubmitTextMsg( 'footpath-ask-submit' );
	}

	public function onSubmit( array $data ): Status|bool {
		$status = $this->naming->question( $data['question'] );
		$title = $status->getValue();
		if ( !$title ) {
			return Status::wrap( $status );
		}
		if ( $title->exists() ) {
			$name = wfEscapeWikiText( $title->getPrefixedText() );
			return Status::newFatal( $this->msg( 'footpath-ask-exists', $name ) );
		}
		if ( $data['question'] !== $this->getRequest()->getText( 'compared' ) ) {
			$similar = $this->similar->html( $this->getContext(), "{$data['question']}\n{$data['text']}" );
			if ( $similar !== '' ) {
				$this->form->addHeaderHtml( Html::warningBox( $this->msg( 'footpath-ask-compare' )->escaped() )
					. Html::rawElement( 'div', [ 'id' => 'footpath-similar', 'aria-live' => 'polite' ], $similar ) );
				$this->form->setSubmitTextMsg( 'footpath-ask-anyway' );
				return false;
			}
		}
		return $this->create( $title, $data['text'], $data, 0, static fn () => $title );
	}

	protected function summary(): string {
		return $this->msg( 'footpath-ask-edit' )->inContentLanguage()->text();
	}
}
