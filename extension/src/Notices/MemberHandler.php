<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Storage\Hook\PageSaveCompleteHook;
use MediaWiki\User\UserIdentity;
use MediaWiki\User\UserIdentityUtils;

/** Follows what members do that bears on their notices. */
class MemberHandler implements PageSaveCompleteHook {

	public function __construct(
		private readonly Tables $tables,
		private readonly UserIdentityUtils $identities,
		private readonly Subscriptions $subscriptions,
		private readonly NoticeStore $store,
		private readonly WebNotifier $web
	) {
	}

	/** @inheritDoc */
	public function onPageSaveComplete( $wikiPage, $user, $summary, $flags, $revisionRecord, $editResult ): void {
		if ( !$editResult->isNullEdit() && $this->identities->isNamed( $user ) ) {
			DeferredUpdates::addCallableUpdate( fn () => $this->subscriptions->noteEdit( $user ) );
		}
	}

	/** An alert tells that the member read the page. */
	public function onFootpathMemberErased( UserIdentity $member ): void {
		if ( $this->tables->exist() ) {
			$this->web->withdraw( $this->store->deleteAlertsOf( $member ) );
		}
	}
}
