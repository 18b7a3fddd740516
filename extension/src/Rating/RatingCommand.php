<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Rating;

use MediaWiki\Api\ApiMessage;
use MediaWiki\Extension\Footpath\Interests\StatementStore;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Title\Title;
use MediaWiki\User\User;
use StatusValue;

/** Stores a member's rating and tells the sidecar, in one transaction. */
class RatingCommand implements RatingTaker {

	public function __construct(
		private readonly RatingPolicy $policy,
		private readonly StatementStore $ratings,
		private readonly Outbox $outbox
	) {
	}

	/** @param int $rating From 1 to 5, or 0 to withdraw */
	public function rateIfAllowed( User $user, Title $page, int $rating ): StatusValue {
		$refusal = $rating
			? $this->policy->refusalOf( $user, $page )
			: $this->policy->refusalToWithdraw( $user, $page );
		if ( $refusal ) {
			$words = "footpath-rating-refused-$refusal";
			return StatusValue::newFatal( ApiMessage::create( $words, "footpath-$refusal" ) );
		}
		if ( $user->pingLimiter( 'footpath-rate' ) ) {
			return StatusValue::newFatal( ApiMessage::create( 'actionthrottledtext', 'ratelimited' ) );
		}
		if ( $rating ) {
			$this->ratings->save( $user, $page->getId(), $rating );
			$this->announce( $user, $page->getId(), $rating );
		} elseif ( $this->ratings->remove( $user, $page->getId() ) ) {
			$this->announce( $user, $page->getId(), 0 );
		}
		return StatusValue::newGood();
	}

	public function withdraw( User $member, int $pageId ): void {
		$this->ratings->remove( $member, $pageId );
		$this->announce( $member, $pageId, 0 );
	}

	private function announce( User $member, int $pageId, int $rating ): void {
		$registered = (int)wfTimestampOrNull( TS_UNIX, $member->getRegistration() ?: null );
		$this->outbox->addRating( $member->getId(), $pageId, $rating, $registered );
		// Otherwise a conditional GET would leave the browser with the page that shows the old rating.
		$member->checkAndSetTouched();
	}
}
