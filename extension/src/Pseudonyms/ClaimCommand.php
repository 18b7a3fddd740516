<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Related\BoxPurger;
use MediaWiki\User\UserIdentity;
use Wikimedia\Rdbms\IConnectionProvider;

/** Makes a pseudonym's owner public. No history is rewritten: the claim is recorded, and shown wherever the name is. */
class ClaimCommand {

	public function __construct(
		private readonly PseudonymStore $store,
		private readonly Outbox $outbox,
		private readonly BoxPurger $purger,
		private readonly IConnectionProvider $databases
	) {
	}

	public function claim( UserIdentity $owner, Pseudonym $pseudonym ): void {
		if ( $this->store->markClaimed( $owner, $pseudonym ) ) {
			$this->refresh( $this->store->pagesOf( $pseudonym ) );
		}
	}

	public function refreshClaimsOf( UserIdentity $owner ): void {
		$this->refresh( $this->store->pagesOf( ...$this->store->claimed( $owner ) ) );
	}

	/** @param int[] $pageIds */
	private function refresh( array $pageIds ): void {
		if ( !$pageIds ) {
			return;
		}
		$this->outbox->addPages( $pageIds );
		$db = $this->databases->getPrimaryDatabase();
		// Signatures are in the parser cache, where a rendering of this same second would still count as fresh.
		$db->newUpdateQueryBuilder()
			->update( 'page' )
			->set( [ 'page_touched' => $db->timestamp( time() + 1 ) ] )
			->where( [ 'page_id' => $pageIds ] )
			->caller( __METHOD__ )->execute();
		$this->purger->purge( $pageIds );
	}
}
