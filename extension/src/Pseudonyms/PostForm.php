<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use ErrorPageError;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\FormSpecialPage;
use PermissionsError;

/** A form that saves a text through Poster. */
abstract class PostForm extends FormSpecialPage {

	private const TYPED = [ 'wpsubject', 'wpquestion', 'question', 'wptext', 'text' ];

	/**
	 * The page, the topic or the session can go while the form is open. The refusal then gives back what was typed.
	 *
	 * @inheritDoc
	 */
	public function execute( $par ): void {
		try {
			$this->requireReader();
			parent::execute( $par );
		} catch ( ErrorPageError $refusal ) {
			$request = $this->getRequest();
			$typed = array_filter( array_map( $request->getText( ... ), self::TYPED ), 'strlen' );
			if ( !$request->wasPosted() || !$typed ) {
				throw $refusal;
			}
			$this->setHeaders();
			$this->getOutput()->addModuleStyles( 'mediawiki.codex.messagebox.styles' );
			$this->getOutput()->addHTML(
				Html::errorBox( $this->msg( $refusal->getMessageObject() )->parse() )
				. Html::rawElement( 'p', [ 'id' => 'footpath-unsent' ], $this->msg( 'footpath-post-unsent' )->parse() )
				. Html::textarea( 'unsent', implode( "\n\n", $typed ), [
					'rows' => 10,
					'readonly' => true,
					'aria-labelledby' => 'footpath-unsent',
				] )
			);
		}
	}

	/** UnsentHandler lets anyone's post get this far, and no further. */
	private function requireReader(): void {
		if ( !$this->getAuthority()->isAllowed( 'read' ) ) {
			$this->requireLogin();
			throw new PermissionsError( 'read' );
		}
	}

	protected function getDisplayFormat(): string {
		return 'codex';
	}

	public function doesWrites(): bool {
		return true;
	}
}
