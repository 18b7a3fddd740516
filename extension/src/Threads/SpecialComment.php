<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Extension\Footpath\Pseudonyms\Captcha;
use MediaWiki\Extension\Footpath\Pseudonyms\NameField;
use MediaWiki\Extension\Footpath\Pseudonyms\Poster;
use MediaWiki\Html\Html;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Status\Status;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IDBAccessObject;

/** Starts a topic about a page or one of its sections. */
class SpecialComment extends ThreadForm {

	/** Sent once the form has shown a pseudonym as the default for a criticism. */
	private const OFFERED = 'offered';

	private Title $page;
	private string $anchor;
	private ?string $heading;
	private int $thread;
	private bool $interrupted;

	public function __construct(
		private readonly Poster $poster,
		private readonly ThreadLookup $threads,
		private readonly SectionLookup $sections,
		private readonly RevisionLookup $revisions
	) {
		parent::__construct( 'Comment' );
	}

	/** @inheritDoc */
	protected function getFormFields(): array {
		if ( !$this->getConfig()->get( 'FootpathComments' ) ) {
			throw $this->refusal( 'footpath-comment-off' );
		}
		$request = $this->getRequest();
		$this->page = $this->requestedPage();
		if ( $this->page->isTalkPage() ) {
			throw $this->refusal( 'footpath-comment-no-page' );
		}
		$this->anchor = strtr( $request->getText( 'section' ), ' ', '_' );
		$this->heading = $this->anchor === '' ? null : $this->sections->heading( $this->page, $this->anchor );
		$this->thread = $this->threads->of( $this->page );
		$critical = $request->getBool( 'critical' );
		$name = $this->poster->fields( $this->getContext(), $this->thread, $critical );
		$hasChoice = isset( $name[NameField::KEY]['options'] );
		// Without JavaScript, ticking the box could not move the choice of name. So the form comes back with it moved.
		$this->interrupted = $hasChoice && $critical && $request->wasPosted() && !$request->getBool( self::OFFERED )
			&& $request->getText( NameField::PARAMETER ) === NameField::SELF;
		if ( $this->interrupted ) {
			$request->unsetVal( NameField::PARAMETER );
		}
		return [
			'subject' => self::textField( 'text', 'footpath-comment-subject' ) + [ 'default' => $this->heading ?? '' ],
			'text' => self::textField( 'textarea', 'footpath-comment-text' ) + [
				'autofocus' => true,
				'help-message' => 'footpath-comment-text-help',
			],
		] + ( $hasChoice ? [
			'critical' => [ 'type' => 'check', 'name' => 'critical', 'label-message' => 'footpath-comment-critical' ],
		] : [] ) + $name;
	}

	protected function alterForm( HTMLForm $form ): void {
		$this->getOutput()->addModules( 'ext.footpath.comment' );
		$about = $this->heading === null
			? $this->msg( 'footpath-comment-on-page' )->plaintextParams( $this->page->getPrefixedText() )
			: $this->msg( 'footpath-comment-on-section' )
				->plaintextParams( $this->page->getPrefixedText(), $this->heading );
		$form->setId( 'footpath-comment' )
			->addPreHtml( $about->parseAsBlock() )
			->addHiddenFields( [
				'page' => $this->page->getPrefixedText(),
				'section' => $this->anchor,
				self::OFFERED => (int)$this->getRequest()->getBool( 'critical' ),
			] )
			->setSubmitTextMsg( 'footpath-comment-submit' );
		if ( $this->anchor !== '' && $this->heading === null ) {
			$form->addPreHtml( Html::warningBox( $this->msg( 'footpath-comment-no-section' )->parse() ) );
		}
		if ( $this->interrupted ) {
			$form->addPreHtml( Html::warningBox( $this->msg( 'footpath-comment-check-name' )->parse() ) );
		}
	}

	/** @inheritDoc */
	public function onSubmit( array $data, ?HTMLForm $form = null ): Status|bool {
		if ( $this->interrupted ) {
			return false;
		}
		$talk = $this->page->getTalkPageIfDefined();
		$anchor = $this->heading === null ? '' : $this->anchor;
		$status = $this->poster->post( $this->getContext(), $data, $this->thread, [
			'title' => $talk->getPrefixedText(),
			'section' => 'new',
			'sectiontitle' => wfEscapeWikiText( $data['subject'] ),
			'text' => Topics::mark( $anchor ) . "\n\n" . Topics::sign( $data['text'] ),
			'redirect' => 1,
		] + Captcha::solutionIn( $this->getRequest() ) );
		if ( !$status->isOK() ) {
			return Captcha::askIfWanted( $form, $status );
		}
		$edit = $status->getValue()['edit'];
		$commenter = $this->revisions->getRevisionById( $edit['newrevid'], IDBAccessObject::READ_LATEST )
			->getUser( RevisionRecord::RAW );
		$this->getHookContainer()->run( 'FootpathCommented', [ $this->page->getId(), $commenter, $edit['newrevid'] ] );
		return $this->leaveFor( Title::newFromText( $edit['title'] )->createFragmentTarget( $data['subject'] ) );
	}
}
