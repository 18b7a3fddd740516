<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use ErrorPageError;
use MediaWiki\Content\TextContent;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Status\Status;
use MediaWiki\Title\Title;
use PermissionsError;

/** Edits the source of a page, or of a section, as one of the member's pseudonyms. */
class SpecialEditAsPseudonym extends PostForm {

	private Pseudonym $pseudonym;
	private Title $page;
	/** Holds the section, if one is edited. */
	private array $part;

	public function __construct(
		private readonly PseudonymStore $store,
		private readonly Poster $poster,
		private readonly RevisionLookup $revisions
	) {
		parent::__construct( 'EditAsPseudonym' );
	}

	/** @inheritDoc */
	protected function getFormFields(): array {
		$this->requireNamedUser();
		$request = $this->getRequest();
		$pseudonym = $this->store->named( $this->getUser(), $request->getText( 'as' ) );
		$page = Title::newFromText( $request->getText( 'page' ) );
		if ( !$pseudonym || $pseudonym->claimed ) {
			throw new ErrorPageError( 'editaspseudonym', 'footpath-pseudonym-not-yours' );
		}
		if ( !$page?->canExist() ) {
			throw new ErrorPageError( 'badtitle', 'badtitletext' );
		}
		if ( !$this->getAuthority()->authorizeRead( 'read', $page ) ) {
			throw new PermissionsError( 'read' );
		}
		[ $this->pseudonym, $this->page ] = [ $pseudonym, $page ];
		$section = $request->getText( 'section' );
		$this->part = ctype_digit( $section ) ? [ 'section' => $section ] : [];
		$revision = $this->revisions->getRevisionByTitle( $page );
		$content = $revision?->getContent( SlotRecord::MAIN );
		$content = $this->part ? $content?->getSection( $section ) : $content;
		if ( $revision && !$content instanceof TextContent ) {
			throw new ErrorPageError( 'editaspseudonym', 'footpath-editas-no-text' );
		}
		return [
			'text' => [
				'type' => 'textarea',
				'rows' => 16,
				'useeditfont' => true,
				'label-message' => 'footpath-editas-text',
				'default' => $content?->getText() ?? '',
			],
			'summary' => [ 'type' => 'text', 'maxlength' => 500, 'label-message' => 'footpath-editas-summary' ],
			'base' => [ 'type' => 'hidden', 'default' => (string)( $revision?->getId() ?? 0 ) ],
		];
	}

	protected function alterForm( HTMLForm $form ): void {
		$name = $this->pseudonym->account->getName();
		$this->getOutput()->addBacklinkSubtitle( $this->page );
		$form->setId( 'footpath-edit-as' )
			->addHiddenFields( [ 'page' => $this->page->getPrefixedText(), 'as' => $name ] + $this->part )
			->setSubmitTextMsg( $this->msg( 'footpath-editas-submit' )->plaintextParams( $name ) );
	}

	/** @inheritDoc */
	public function onSubmit( array $data, ?HTMLForm $form = null ): Status {
		$status = $this->poster->postAs( $this->getContext(), $this->pseudonym->account->getId(), [
			'title' => $this->page->getPrefixedText(),
			'text' => $data['text'],
			'summary' => $data['summary'],
			...( (int)$data['base'] ? [ 'baserevid' => (int)$data['base'], 'nocreate' => 1 ] : [ 'createonly' => 1 ] ),
			...$this->part,
			...Captcha::solutionIn( $this->getRequest() ),
		] );
		if ( $status->isOK() ) {
			$this->getOutput()->redirect( $this->page->getFullURL(), '303' );
		}
		return Captcha::askIfWanted( $form, $status );
	}

	public function isListed(): bool {
		return false;
	}
}
