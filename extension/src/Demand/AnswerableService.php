<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Service\Profile;
use MediaWiki\Extension\Footpath\Service\ServiceConnection;
use MediaWiki\User\UserIdentity;

/** Asks the query service which questions a member could answer. The answer has not been checked for read rights. */
class AnswerableService {

	private const MAX_ENTRIES = 50;

	public function __construct( private readonly ServiceConnection $connection ) {
	}

	/** @return array<int,int>|null For each question, best first, the member's page that it is like. Null while away. */
	public function questionsFor( UserIdentity $member ): ?array {
		$fields = ( new Profile( $member->getId() ) )->fields() + [ 'limit' => self::MAX_ENTRIES ];
		return $this->connection->ask( '/answerable', $fields, static function ( JsonFields $answer ): array {
			$causes = [];
			foreach ( $answer->objects( 'entries', self::MAX_ENTRIES ) as $entry ) {
				$causes[$entry->pageId( 'page' )] ??= $entry->int( 'because' );
			}
			return $causes;
		}, patient: true );
	}
}
