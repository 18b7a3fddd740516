<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\EditPage\EditPage;
use MediaWiki\Extension\Footpath\Pseudonyms\Captcha;
use MediaWiki\Extension\Footpath\Pseudonyms\Poster;
use MediaWiki\Extension\Footpath\Pseudonyms\PostForm;
use MediaWiki\Html\Html;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\Status\Status;
use MediaWiki\Title\Title;

/** A form that saves a new page by an ordinary edit. Whatever goes wrong, it comes back with the text in it. */
abstract class PostingPage extends PostForm {

	protected HTMLForm $form;
	private string $destination = '';

	public function __construct( string $name, protected readonly Poster $poster ) {
		parent::__construct( $name );
	}

	/** Once there is text to lose, it is left to the edit to refuse. */
	protected function checkExecutePermissions( $user ): void {
		if ( $this->getRequest()->wasPosted() ) {
			return;
		}
		if ( !$user->isAllowedAll( 'edit', 'createpage' ) ) {
			$this->requireNamedUser( 'footpath-faq-log-in' );
		}
		parent::checkExecutePermissions( $user );
	}

	protected function alterForm( HTMLForm $form ): void {
		$this->form = $form;
		$this->getOutput()->addModuleStyles( [ 'ext.footpath.faq.form', 'mediawiki.codex.messagebox.styles' ] );
		$form->setId( 'footpath-' . strtolower( $this->getName() ) );
		$request = $this->getRequest();
		// HTMLForm would show the form again without a word, and asks no token of a reader who is logged out.
		if ( $request->wasPosted() && !$this->getContext()->getCsrfTokenSet()->matchTokenField() ) {
			$form->setSubmitCallback( static fn () => false );
			$form->addHeaderHtml( Html::errorBox( $this->msg( 'footpath-faq-session' )->parse() ) );
		}
		$copyright = EditPage::getCopyrightWarning( $this->getPageTitle(), 'parse', $this );
		$form->addPostHtml( "<div class=\"footpath-terms\">$copyright</div>" );
		if ( !$this->getUser()->isRegistered() && !$this->getConfig()->get( 'AutoCreateTempUser' )['enabled'] ) {
			$form->addHeaderHtml( Html::warningBox( $this->msg( 'footpath-faq-anonymous' )->parse() ) );
		}
	}

	/**
	 * @param array $data The form's
	 * @param callable(int):Title $destination Where to go afterwards, given the new page's id
	 */
	protected function create( Title $title, string $text, array $data, int $threadId, callable $destination ): Status {
		$status = $this->poster->post( $this->getContext(), $data, $threadId, [
			'title' => $title->getPrefixedText(),
			'text' => $text,
			'summary' => $this->summary(),
			'createonly' => true,
		] + Captcha::solutionIn( $this->getRequest() ) );
		if ( $status->isOK() ) {
			$this->destination = $destination( (int)$status->getValue()['edit']['pageid'] )->getFullURL();
			return Status::newGood();
		}
		return Captcha::askIfWanted( $this->form, $status );
	}

	abstract protected function summary(): string;

	public function onSuccess(): void {
		$this->getOutput()->redirect( $this->destination, '303' );
	}

	protected function getGroupName(): string {
		return 'pagetools';
	}
}
