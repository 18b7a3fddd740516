<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use ErrorPageError;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\SpecialPage\FormSpecialPage;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Status\Status;

class SpecialClaimPseudonym extends FormSpecialPage {

	private Pseudonym $pseudonym;

	public function __construct( private readonly PseudonymStore $store, private readonly ClaimCommand $command ) {
		parent::__construct( 'ClaimPseudonym' );
	}

	/** @inheritDoc */
	protected function getFormFields(): array {
		$this->requireNamedUser();
		$this->pseudonym = $this->store->named( $this->getUser(), strtr( $this->par ?? '', '_', ' ' ) )
			?? throw new ErrorPageError( 'claimpseudonym', 'footpath-pseudonym-not-yours' );
		if ( $this->pseudonym->claimed ) {
			throw new ErrorPageError( 'claimpseudonym', 'footpath-claim-already' );
		}
		return [ 'sure' => [
			'type' => 'check',
			'label-message' => 'footpath-claim-sure',
			'validation-callback' => fn ( $ticked ) => $ticked ?: $this->msg( 'footpath-claim-unsure' ),
		] ];
	}

	protected function alterForm( HTMLForm $form ): void {
		$name = $this->pseudonym->account->getName();
		$names = array_map( 'wfEscapeWikiText', [ $name, $this->getUser()->getName() ] );
		$form->setId( 'footpath-claim' )
			->addPreHtml( $this->msg( 'footpath-claim-help', ...$names )->parseAsBlock() )
			->setSubmitTextMsg( $this->msg( 'footpath-claim-submit' )->plaintextParams( $name ) )
			->setSubmitDestructive();
	}

	/** @inheritDoc */
	public function onSubmit( array $data ): Status {
		$this->command->claim( $this->getUser(), $this->pseudonym );
		$this->getOutput()->redirect( SpecialPage::getTitleFor( 'MyPseudonyms' )->getFullURL(), '303' );
		return Status::newGood();
	}

	protected function getDisplayFormat(): string {
		return 'codex';
	}

	public function doesWrites(): bool {
		return true;
	}

	public function isListed(): bool {
		return false;
	}
}
