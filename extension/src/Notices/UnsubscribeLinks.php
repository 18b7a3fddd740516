<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\User\UserIdentity;

/** Links that prove, without a login, that their holder got a member's mail on a topic. They allow nothing else. */
class UnsubscribeLinks {

	public const PAGE = 'FootpathUnsubscribe';

	public function __construct( private readonly string $key ) {
	}

	/** @param bool $signed False for a preview, which someone other than the member reads */
	public function url( UserIdentity $member, Topic $topic, bool $signed = true ): string {
		$token = $signed ? $this->token( $member->getId(), $topic ) : 'preview';
		return SpecialPage::getTitleFor( self::PAGE )->getCanonicalURL( [ 'token' => $token ] );
	}

	/** @return ?array{int,Topic} The member's id and the topic, if the token is genuine */
	public function verify( string $token ): ?array {
		if ( $this->key === '' || !preg_match( '/^(\d{1,10})-([a-z]+)-/', $token, $parts ) ) {
			return null;
		}
		$userId = (int)$parts[1];
		$topic = Topic::tryFrom( $parts[2] );
		return $topic && hash_equals( $this->token( $userId, $topic ), $token ) ? [ $userId, $topic ] : null;
	}

	private function token( int $userId, Topic $topic ): string {
		$claim = "$userId-$topic->value";
		return "$claim-" . substr( hash_hmac( 'sha256', "footpath-unsubscribe/$claim", $this->key ), 0, 32 );
	}
}
