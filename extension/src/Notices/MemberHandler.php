<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Extension\Footpath\Interests\Hook\FootpathMemberErasedHook;
use MediaWiki\Extension\Footpath\Interests\Hook\FootpathPageRemovedHook;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Storage\Hook\PageSaveCompleteHook;
use MediaWiki\User\UserIdentity;
use MediaWiki\User\UserIdentityUtils;

/** Follows what members do that bears on their notices. */
class MemberHandler implements FootpathMemberErasedHook, FootpathPageRemovedHook, PageSaveCompleteHook {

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

	public function onFootpathMemberErased( UserIdentity $member ): void {
		$this->deleteAlerts( $member, null );
	}

	public function onFootpathPageRemoved( UserIdentity $member, int $pageId ): void {
		$this->deleteAlerts( $member, $pageId );
	}

	/** An alert tells that the member read the page. */
	private function deleteAlerts( UserIdentity $member, ?int $pageId ): void {
		if ( $this->tables->exist() ) {
			$this->web->withdraw( $this->store->deleteAlertsOf( $member, $pageId ) );
		}
	}
}
