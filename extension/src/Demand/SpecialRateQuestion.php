<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Rating\RatingPage;
use MediaWiki\Message\Message;
use MediaWiki\Title\Title;

/** Takes the rating of importance from browsers without JavaScript. */
class SpecialRateQuestion extends RatingPage {

	public function __construct(
		private readonly ImportancePolicy $policy,
		ImportanceCommand $command,
		private readonly ImportancePanel $panel
	) {
		parent::__construct( 'RateQuestion', $command, 'footpath-demand-refused' );
	}

	protected function concerns( Title $page ): bool {
		return !$this->policy->refusalToWithdraw( $this->getUser(), $page );
	}

	protected function refusalOf( Title $page ): ?string {
		return $this->policy->refusalOf( $this->getUser(), $page );
	}

	protected function form( Title $page ): string {
		return $this->panel->html( $this->getContext(), $page );
	}

	protected function placeOfForm( Title $page ): string {
		return $page->getFullURL();
	}

	public function getDescription(): Message {
		return $this->msg( 'footpath-demand-rate-title' );
	}
}
