<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Context\DerivativeContext;
use MediaWiki\Context\IContextSource;
use MediaWiki\Context\RequestContext;
use MediaWiki\HookContainer\HookContainer;
use MediaWiki\Permissions\PermissionManager;
use MediaWiki\Permissions\RateLimiter;
use MediaWiki\StubObject\StubGlobalUser;
use MediaWiki\User\User;
use MediaWiki\User\UserFactory;
use StatusValue;

/**
 * Lets a request act as a pseudonym, within its owner's rights and rate limits. The tie holds in that request alone:
 * in any other, the pseudonym's rights would describe the owner to whoever asks the API.
 */
class Disguise {

	/** Everyone who posts has these, so they single nobody out. Some wikis keep them for an approved group. */
	private const LENT = [ 'read', 'edit', 'createpage', 'createtalk' ];

	/** @var array<int,User> By the pseudonym's id */
	private array $owners = [];

	public function __construct(
		private readonly HookContainer $hooks,
		private readonly UserFactory $users,
		private readonly PermissionManager $permissions,
		private readonly RateLimiter $limiter
	) {
	}

	/** @param callable(IContextSource):StatusValue $act */
	public function wear( IContextSource $context, Pseudonym $pseudonym, callable $act ): StatusValue {
		$account = $this->users->newFromUserIdentity( $pseudonym->account );
		$this->tie( $account, $context->getUser() );
		$inner = new DerivativeContext( $context );
		$inner->setLanguage( $context->getLanguage() );
		$inner->setUser( $account );
		// Spam filters and other extensions log whoever the main context names.
		$main = RequestContext::getMain();
		[ $user, $language, $skin ] = [ $main->getUser(), $main->getLanguage(), $main->getSkin() ];
		$main->setUser( $account );
		StubGlobalUser::setUser( $account );
		try {
			return $act( $inner );
		} finally {
			// Otherwise the response would carry the pseudonym's block cookie to the owner's account.
			$main->setUser( $user );
			$main->setLanguage( $language );
			$main->setSkin( $skin );
			StubGlobalUser::setUser( $user );
		}
	}

	private function tie( User $account, User $owner ): void {
		if ( !$this->owners ) {
			$this->hooks->register( 'UserGetRightsRemove', $this->limitRights( ... ) );
			$this->hooks->register( 'getUserPermissionsErrorsExpensive', $this->limitPages( ... ) );
			$this->hooks->register( 'PingLimiter', $this->chargeOwner( ... ) );
			$this->hooks->register( 'EmailConfirmed', $this->lendConfirmation( ... ) );
		}
		$this->owners[$account->getId()] = $owner;
		$this->permissions->invalidateUsersRightsCache( $account );
	}

	private function limitRights( $user, &$rights ): void {
		$owner = $this->owners[$user->getId()] ?? null;
		if ( $owner ) {
			$most = $this->permissions->getUserPermissions( $owner );
			$rights = array_intersect( [ ...$rights, ...self::LENT ], $most );
		}
	}

	/** An edit may land on another page than the one that was checked, by following a redirect. */
	private function limitPages( $title, $user, $action, &$result ): bool {
		$owner = $this->owners[$user->getId()] ?? null;
		if ( $owner && !$this->permissions->userCan( $action, $owner, $title ) ) {
			$result = 'badaccess-group0';
			return false;
		}
		return true;
	}

	private function chargeOwner( $user, $action, &$result, $incrBy ): bool {
		$owner = $this->owners[$user->getId()] ?? null;
		if ( $owner ) {
			$result = $this->limiter->limit( $owner->toRateLimitSubject(), $action, $incrBy );
		}
		return !$owner;
	}

	/** For $wgEmailConfirmToEdit, which the owner has already passed. */
	private function lendConfirmation( $user, &$confirmed ): bool {
		$lent = isset( $this->owners[$user->getId()] )
			&& RequestContext::getMain()->getConfig()->get( 'EmailConfirmToEdit' );
		$confirmed = $lent || $confirmed;
		return !$lent;
	}
}
