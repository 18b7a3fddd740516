<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Interests\Hook\FootpathMemberErasedHook;
use MediaWiki\Extension\Footpath\Interests\Hook\FootpathPageRemovedHook;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Page\PageStore;
use MediaWiki\User\UserFactory;
use MediaWiki\User\UserIdentity;

/** Deletes ratings of importance along with a member's history, even while the FAQ is off. */
class MemberHandler implements FootpathMemberErasedHook, FootpathPageRemovedHook {

	public function __construct(
		private readonly Settings $settings,
		private readonly ImportanceStore $ratings,
		private readonly DemandEvents $events,
		private readonly UserFactory $users,
		private readonly PageStore $pages
	) {
	}

	public function onFootpathMemberErased( UserIdentity $member ): void {
		$this->ratings->removeAll( $member );
	}

	public function onFootpathPageRemoved( UserIdentity $member, int $pageId ): void {
		// For a question the event goes out even without a rating: a waiting withdrawal may just have been deleted.
		if ( $this->ratings->remove( $member, $pageId ) || $this->isQuestion( $pageId ) ) {
			$this->events->addImportance( $this->users->newFromUserIdentity( $member ), $pageId, 0, time() );
		}
	}

	private function isQuestion( int $pageId ): bool {
		return $this->settings->faq
			&& $this->pages->getPageById( $pageId )?->getNamespace() === $this->settings->questionNamespace;
	}
}
