<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Auth\AuthenticationResponse;
use MediaWiki\Auth\AuthManager;
use MediaWiki\Auth\Hook\AuthManagerVerifyAuthenticationHook;
use MediaWiki\Block\Block;
use MediaWiki\Block\Hook\AbortAutoblockHook;
use MediaWiki\Block\Hook\PerformRetroactiveAutoblockHook;
use MediaWiki\User\UserIdentity;

/** Keeps logins out of a pseudonym's account, and its blocks away from its owner's address. */
class GuardHandler implements AbortAutoblockHook, AuthManagerVerifyAuthenticationHook, PerformRetroactiveAutoblockHook {

	public function __construct( private readonly Owners $owners ) {
	}

	/**
	 * An autoblock would stop the owner's own account too, and that would show who it is.
	 *
	 * @inheritDoc
	 */
	public function onAbortAutoblock( $autoblockip, $block ): bool {
		return !$this->isOnPseudonym( $block );
	}

	/** @inheritDoc */
	public function onPerformRetroactiveAutoblock( $block, &$blockIds ): bool {
		return !$this->isOnPseudonym( $block );
	}

	/** The account has no password, but a script could give it one, and single sign-on needs none. */
	public function onAuthManagerVerifyAuthentication(
		?UserIdentity $user,
		AuthenticationResponse &$response,
		AuthManager $authManager,
		array $info
	): bool {
		if ( $user && $this->owners->isPseudonym( $user->getId() ) ) {
			$response = AuthenticationResponse::newFail( wfMessage( 'footpath-pseudonym-login' ) );
			return false;
		}
		return true;
	}

	private function isOnPseudonym( Block $block ): bool {
		return $this->owners->isPseudonym( $block->getTargetUserIdentity()?->getId() ?? 0 );
	}
}
