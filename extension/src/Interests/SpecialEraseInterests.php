<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

use ManualLogEntry;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Html\Html;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\SpecialPage\FormSpecialPage;
use MediaWiki\Status\Status;
use MediaWiki\User\UserFactory;

/** Lets an admin erase the history of a member who has left. It answers alike whether there was any or not. */
class SpecialEraseInterests extends FormSpecialPage {

	public function __construct(
		private readonly Tables $tables,
		private readonly HistoryEraser $eraser,
		private readonly UserFactory $users
	) {
		parent::__construct( 'EraseInterests', 'footpath-admin' );
	}

	/** @inheritDoc */
	protected function getFormFields(): array {
		return [
			'member' => [
				'type' => 'user',
				'exists' => true,
				'required' => true,
				'label-message' => 'footpath-erase-member',
			],
			'reason' => [ 'type' => 'text', 'maxlength' => 500, 'label-message' => 'footpath-erase-reason' ],
		];
	}

	protected function alterForm( HTMLForm $form ): void {
		$form->setId( 'footpath-erase-member' )
			->addPreHtml( $this->msg( 'footpath-erase-member-help' )->parseAsBlock() )
			->setSubmitTextMsg( 'footpath-erase-member-submit' )
			->setSubmitDestructive();
	}

	/** @inheritDoc */
	public function onSubmit( array $data ): Status {
		if ( !$this->tables->exist() ) {
			return Status::newFatal( 'footpath-status-tables' );
		}
		$member = $this->users->newFromName( $data['member'] );
		if ( !$member?->isNamed() ) {
			return Status::newFatal( 'htmlform-user-not-exists', wfEscapeWikiText( $data['member'] ) );
		}
		$this->eraser->erase( $member );
		$entry = new ManualLogEntry( 'footpath', 'erase' );
		$entry->setPerformer( $this->getUser() );
		$entry->setTarget( $member->getUserPage() );
		$entry->setComment( $data['reason'] ?? '' );
		$entry->insert();
		return Status::newGood();
	}

	public function onSuccess(): void {
		$this->getOutput()->addModuleStyles( 'mediawiki.codex.messagebox.styles' );
		$this->getOutput()->addHTML( Html::successBox( $this->msg( 'footpath-erase-member-done' )->parse() ) );
	}

	protected function getDisplayFormat(): string {
		return 'ooui';
	}

	public function doesWrites(): bool {
		return true;
	}

	protected function getGroupName(): string {
		return 'users';
	}
}
