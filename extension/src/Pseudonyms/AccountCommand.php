<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Deferred\SiteStatsUpdate;
use MediaWiki\Registration\ExtensionRegistry;
use MediaWiki\User\Options\UserOptionsManager;
use MediaWiki\User\User;
use MediaWiki\User\UserNameUtils;
use MediaWiki\Watchlist\WatchlistManager;
use StatusValue;

/** Makes a pseudonym's account, with no password and no address. Signing up would log who asked for it. */
class AccountCommand {

	public function __construct(
		private readonly PseudonymStore $store,
		private readonly UserNameUtils $names,
		private readonly UserOptionsManager $options,
		private readonly WatchlistManager $watchlists
	) {
	}

	/** @return StatusValue With the Pseudonym as its value */
	public function create( User $owner, string $name ): StatusValue {
		if ( !Names::fits( $name ) || !$this->names->isCreatable( $name ) ) {
			return StatusValue::newFatal( 'footpath-pseudonym-unavailable' );
		}
		if ( $owner->getBlock()?->appliesToRight( 'createaccount' ) ) {
			return StatusValue::newFatal( 'footpath-pseudonym-barred' );
		}
		if ( $owner->pingLimiter( 'footpath-pseudonym' ) ) {
			return StatusValue::newFatal( 'footpath-pseudonym-throttled' );
		}
		$account = User::createNew( $name );
		if ( !$account ) {
			return StatusValue::newFatal( 'footpath-pseudonym-unavailable' );
		}
		$pseudonym = $this->store->add( $owner, $account );
		DeferredUpdates::addUpdate( SiteStatsUpdate::factory( [ 'users' => 1 ] ) );
		if ( ExtensionRegistry::getInstance()->isLoaded( 'DiscussionTools' ) ) {
			// As for any new account. Replies then notify the pseudonym, and through it the owner.
			$this->options->setOption( $account, 'discussiontools-autotopicsub', 1 );
			$this->options->saveOptions( $account );
		}
		$this->watchlists->addWatch( $owner, $account->getTalkPage() );
		return StatusValue::newGood( $pseudonym );
	}
}
