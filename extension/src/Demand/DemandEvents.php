<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\User\User;

/** Writes the `importance` and `round` events of docs/protocol-faq.md into the outbox. */
class DemandEvents {

	public function __construct( private readonly Outbox $outbox ) {
	}

	/** @param int $rating 0 for a withdrawal */
	public function addImportance( User $member, int $pageId, int $rating, int $rated ): void {
		$this->outbox->add( 'importance', [
			'member' => $member->getId(),
			'page' => $pageId,
			'rating' => $rating,
			'rated' => $rated,
			'registered' => (int)wfTimestampOrNull( TS_UNIX, $member->getRegistration() ?: null ),
		] );
	}

	public function addRound( int $start ): void {
		$this->outbox->add( 'round', [ 'start' => $start ] );
	}
}
