<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use ManualLogEntry;
use MediaWiki\Html\Html;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\SpecialPage\FormSpecialPage;
use MediaWiki\Status\Status;
use MediaWiki\User\UserFactory;

/** Tells a holder of footpath-unmask whose one pseudonym is. The log says that they asked, and not the answer. */
class SpecialUnmaskPseudonym extends FormSpecialPage {

	public function __construct( private readonly Owners $owners, private readonly UserFactory $users ) {
		parent::__construct( 'UnmaskPseudonym', 'footpath-unmask' );
	}

	/** @inheritDoc */
	protected function getFormFields(): array {
		$field = [
			'type' => 'text',
			'required' => true,
			'filter-callback' => static fn ( $text ) => trim( $text ?? '' ),
		];
		return [
			'pseudonym' => $field + [ 'label-message' => 'footpath-unmask-pseudonym' ],
			'reason' => $field + [
				'maxlength' => 500,
				'label-message' => 'footpath-unmask-reason',
				'help-message' => 'footpath-unmask-reason-help',
			],
		];
	}

	protected function alterForm( HTMLForm $form ): void {
		$form->setId( 'footpath-unmask' )
			->addPreHtml( $this->msg( 'footpath-unmask-help' )->parseAsBlock() )
			->setSubmitTextMsg( 'footpath-unmask-submit' )
			->setSubmitDestructive();
	}

	/** @inheritDoc */
	public function onSubmit( array $data ): Status {
		$pseudonym = $this->users->newFromName( $data['pseudonym'] );
		$id = $pseudonym?->getId() ?? 0;
		$ownerId = $this->owners->recipients( [ $id ] )[$id];
		if ( $ownerId === $id ) {
			return Status::newFatal( 'footpath-unmask-none', wfEscapeWikiText( $data['pseudonym'] ) );
		}
		$entry = new ManualLogEntry( 'footpath', 'unmask' );
		$entry->setPerformer( $this->getUser() );
		$entry->setTarget( $pseudonym->getUserPage() );
		$entry->setComment( $data['reason'] );
		$entry->insert();
		$owner = $this->users->newFromId( $ownerId );
		$answer = $owner->isHidden() && !$this->getAuthority()->isAllowed( 'hideuser' )
			? $this->msg( 'footpath-unmask-hidden' )
			: $this->msg( 'footpath-unmask-done' )->plaintextParams( $pseudonym->getName(), $owner->getName() );
		$this->getOutput()->addModuleStyles( 'mediawiki.codex.messagebox.styles' );
		$this->getOutput()->addHTML( Html::successBox( $answer->parse() ) );
		return Status::newGood();
	}

	protected function getDisplayFormat(): string {
		return 'codex';
	}

	public function doesWrites(): bool {
		return true;
	}

	protected function getGroupName(): string {
		return 'users';
	}
}
