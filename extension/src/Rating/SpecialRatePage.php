<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Rating;

use MediaWiki\Extension\Footpath\Faq\View\Contribution;
use MediaWiki\Extension\Footpath\Interests\StatementStore;
use MediaWiki\Title\Title;

/** Takes the rating form from browsers without JavaScript. */
class SpecialRatePage extends RatingPage {

	public function __construct(
		private readonly RatingPolicy $policy,
		RatingCommand $command,
		private readonly StatementStore $ratings
	) {
		parent::__construct( 'RatePage', $command, 'footpath-rating-refused' );
	}

	protected function concerns( Title $page ): bool {
		return !$this->policy->refusalToWithdraw( $this->getUser(), $page );
	}

	protected function refusalOf( Title $page ): ?string {
		return $this->policy->refusalOf( $this->getUser(), $page );
	}

	protected function form( Title $page ): string {
		$rating = $this->ratings->level( $this->getUser(), $page->getId() );
		return RatingForm::html( $this->getContext(), $page, $rating );
	}

	protected function placeOfForm( Title $page ): string {
		$hostId = $this->getRequest()->getInt( 'from' );
		$host = $hostId ? Title::newFromID( $hostId ) : null;
		return $host && $this->concerns( $host )
			? $host->getFullURL() . '#' . Contribution::anchor( $page->getId() )
			: $page->getFullURL() . '#footpath-rating';
	}
}
