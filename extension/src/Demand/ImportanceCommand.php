<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Api\ApiMessage;
use MediaWiki\Extension\Footpath\Interests\Statement;
use MediaWiki\Extension\Footpath\Rating\RatingTaker;
use MediaWiki\Title\Title;
use MediaWiki\User\User;
use StatusValue;

/** Stores a member's rating of importance and tells the sidecar, in one transaction. */
class ImportanceCommand implements RatingTaker {

	public function __construct(
		private readonly ImportancePolicy $policy,
		private readonly ImportanceStore $ratings,
		private readonly DemandEvents $events
	) {
	}

	/** @param int $rating From 1 to 5, or 0 to withdraw. It also replaces those of questions merged into this one. */
	public function rateIfAllowed( User $user, Title $page, int $rating ): StatusValue {
		$refusal = $rating
			? $this->policy->refusalOf( $user, $page )
			: $this->policy->refusalToWithdraw( $user, $page );
		if ( $refusal ) {
			$words = "footpath-demand-refused-$refusal";
			return StatusValue::newFatal( ApiMessage::create( $words, "footpath-$refusal" ) );
		}
		if ( $user->pingLimiter( 'footpath-rate' ) ) {
			return StatusValue::newFatal( ApiMessage::create( 'actionthrottledtext', 'ratelimited' ) );
		}
		foreach ( array_keys( $this->ratings->of( $user, $page, latest: true ) ) as $pageId ) {
			if ( !$rating || $pageId !== $page->getId() ) {
				$this->ratings->remove( $user, $pageId );
				$this->events->addImportance( $user, $pageId, 0, time() );
			}
		}
		if ( $rating ) {
			$statement = new Statement( $rating, time() );
			$this->ratings->save( $user, $page->getId(), $statement );
			$this->events->addImportance( $user, $page->getId(), $rating, $statement->time );
		}
		return StatusValue::newGood();
	}
}
