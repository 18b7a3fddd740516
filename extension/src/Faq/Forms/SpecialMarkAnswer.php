<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\Extension\Footpath\Faq\View\Contribution;
use MediaWiki\Extension\Footpath\Faq\View\ContributionLookup;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\UnlistedSpecialPage;
use StatusValue;

/** Takes the buttons that retract a contribution and that mark a solution. */
class SpecialMarkAnswer extends UnlistedSpecialPage {

	public function __construct(
		private readonly ContributionLookup $contributions,
		private readonly MarkCommand $command
	) {
		parent::__construct( 'MarkAnswer' );
	}

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->requireLogin();
		$this->setHeaders();
		$this->checkReadOnly();
		$request = $this->getRequest();
		$page = $this->contributions->one( $this->getAuthority(), $request->getInt( 'pageid' ) );
		$from = $this->contributions->one( $this->getAuthority(), $request->getInt( 'from' ) ) ?? $page;
		$mark = $request->getText( 'mark' );
		$context = $this->getContext();
		$status = match ( true ) {
			!$page, !$request->wasPosted() => StatusValue::newFatal( 'footpath-mark-invalid' ),
			!$context->getCsrfTokenSet()->matchTokenField() => StatusValue::newFatal( 'sessionfailure' ),
			$mark === 'retract', $mark === 'restore' =>
				$this->command->retract( $context, $page, $mark === 'retract' ),
			$mark === 'solve', $mark === 'unsolve' =>
				$this->command->solve( $context, $from, $page, $mark === 'solve' ),
			default => StatusValue::newFatal( 'footpath-mark-invalid' ),
		};
		$out = $this->getOutput();
		if ( $status->isOK() ) {
			$out->redirect( $from->title->getFullURL() . '#' . Contribution::anchor( $page->id ), '303' );
			return;
		}
		if ( $from ) {
			$out->addBacklinkSubtitle( $from->title );
		}
		$out->addModuleStyles( 'mediawiki.codex.messagebox.styles' );
		$out->addHTML( Html::errorBox( $this->msg( $status->getMessages()[0] )->parse() ) );
	}

	public function doesWrites(): bool {
		return true;
	}
}
