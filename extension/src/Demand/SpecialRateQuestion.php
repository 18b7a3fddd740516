<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Html\Html;
use MediaWiki\Message\Message;
use MediaWiki\SpecialPage\UnlistedSpecialPage;
use MediaWiki\Title\Title;
use StatusValue;

/** Takes the rating of importance from browsers without JavaScript. */
class SpecialRateQuestion extends UnlistedSpecialPage {

	public function __construct(
		private readonly ImportancePolicy $policy,
		private readonly ImportanceCommand $command,
		private readonly ImportancePanel $panel
	) {
		parent::__construct( 'RateQuestion' );
	}

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->requireNamedUser();
		$this->setHeaders();
		$this->checkReadOnly();
		$out = $this->getOutput();
		$out->addModuleStyles( 'mediawiki.codex.messagebox.styles' );
		$request = $this->getRequest();
		$page = Title::newFromID( $request->getInt( 'pageid' ) );
		if ( !$page || $this->policy->refusalToWithdraw( $this->getUser(), $page ) ) {
			$out->addHTML( Html::errorBox( $this->msg( 'footpath-demand-refused-page' )->parse() ) );
			return;
		}
		$out->addBacklinkSubtitle( $page );
		$refusal = $this->policy->refusalOf( $this->getUser(), $page );
		$problem = $refusal ? $this->msg( "footpath-demand-refused-$refusal" ) : null;
		if ( $request->wasPosted() && preg_match( '/^[0-5]$/D', $request->getText( 'rating' ) ) ) {
			$status = $this->getContext()->getCsrfTokenSet()->matchTokenField()
				? $this->command->rateIfAllowed( $this->getUser(), $page, $request->getInt( 'rating' ) )
				: StatusValue::newFatal( 'sessionfailure' );
			if ( $status->isOK() ) {
				$out->redirect( $page->getFullURL(), '303' );
				return;
			}
			$problem = $this->msg( $status->getMessages()[0] );
		}
		if ( $problem ) {
			$out->addHTML( Html::errorBox( $problem->parse() ) );
		}
		if ( !$refusal ) {
			$out->addHTML( $this->panel->html( $this->getContext(), $page ) );
		}
	}

	public function getDescription(): Message {
		return $this->msg( 'footpath-demand-rate-title' );
	}

	public function doesWrites(): bool {
		return true;
	}
}
