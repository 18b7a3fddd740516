<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\User\User;
use Wikimedia\Rdbms\IConnectionProvider;

/** Writes the `importance` and `round` events of docs/protocol-faq.md into the outbox. */
class DemandEvents {

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** @param int $rating 0 for a withdrawal */
	public function addImportance( User $member, int $pageId, int $rating, int $rated ): void {
		$this->add( 'importance', [
			'member' => $member->getId(),
			'page' => $pageId,
			'rating' => $rating,
			'rated' => $rated,
			'registered' => (int)wfTimestampOrNull( TS_UNIX, $member->getRegistration() ?: null ),
		] );
	}

	public function addRound( int $start ): void {
		$this->add( 'round', [ 'start' => $start ] );
	}

	private function add( string $kind, array $fields ): void {
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( 'footpath_outbox' )
			->row( [
				'fpo_event' => bin2hex( random_bytes( 16 ) ),
				'fpo_time' => time(),
				'fpo_kind' => $kind,
				'fpo_member' => $fields['member'] ?? 0,
				'fpo_fields' => json_encode( $fields, JSON_THROW_ON_ERROR ),
			] )
			->caller( __METHOD__ )->execute();
	}
}
