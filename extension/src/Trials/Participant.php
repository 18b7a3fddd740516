<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\User\UserIdentity;

/** A reader in a trial. */
class Participant {

	public readonly int $arm;

	/**
	 * @param string $key A member's id, or the day's source
	 * @param string $wikiSecret Without it, anyone could work out their own arm
	 */
	public function __construct( public readonly Trial $trial, public readonly string $key, string $wikiSecret ) {
		$hash = hash_hmac( 'sha256', "footpath-trial/$trial->id/$trial->started/$key", $wikiSecret );
		$this->arm = hexdec( substr( $hash, 0, 7 ) ) % count( Trial::ARMS );
	}

	public static function keyOf( UserIdentity $member ): string {
		return (string)$member->getId();
	}
}
