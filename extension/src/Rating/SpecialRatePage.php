<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Rating;

use MediaWiki\Extension\Footpath\Faq\View\Contribution;
use MediaWiki\Extension\Footpath\Interests\StatementStore;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\UnlistedSpecialPage;
use MediaWiki\Title\Title;
use StatusValue;

/** Takes the rating form from browsers without JavaScript. */
class SpecialRatePage extends UnlistedSpecialPage {

	public function __construct(
		private readonly RatingPolicy $policy,
		private readonly RatingCommand $command,
		private readonly StatementStore $ratings
	) {
		parent::__construct( 'RatePage' );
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
			$out->addHTML( Html::errorBox( $this->msg( 'footpath-rating-refused-page' )->parse() ) );
			return;
		}
		$out->addBacklinkSubtitle( $page );
		$refusal = $this->policy->refusalOf( $this->getUser(), $page );
		$problem = $refusal ? $this->msg( "footpath-rating-refused-$refusal" ) : null;
		if ( $request->wasPosted() && preg_match( '/^[0-5]$/D', $request->getText( 'rating' ) ) ) {
			$status = $this->getContext()->getCsrfTokenSet()->matchTokenField()
				? $this->command->rateIfAllowed( $this->getUser(), $page, $request->getInt( 'rating' ) )
				: StatusValue::newFatal( 'sessionfailure' );
			if ( $status->isOK() ) {
				$out->redirect( $this->placeOfForm( $page ), '303' );
				return;
			}
			$problem = $this->msg( $status->getMessages()[0] );
		}
		if ( $problem ) {
			$out->addHTML( Html::errorBox( $problem->parse() ) );
		}
		if ( !$refusal ) {
			$rating = $this->ratings->level( $this->getUser(), $page->getId() );
			$out->addHTML( RatingForm::html( $this->getContext(), $page, $rating ) );
		}
	}

	private function placeOfForm( Title $page ): string {
		$hostId = $this->getRequest()->getInt( 'from' );
		$host = $hostId ? Title::newFromID( $hostId ) : null;
		return $host && !$this->policy->refusalToWithdraw( $this->getUser(), $host )
			? $host->getFullURL() . '#' . Contribution::anchor( $page->getId() )
			: $page->getFullURL() . '#footpath-rating';
	}

	public function doesWrites(): bool {
		return true;
	}
}
