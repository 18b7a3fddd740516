<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

use MediaWiki\Extension\Footpath\Outbox\MemberEvents;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Rating\RatingCommand;
use MediaWiki\Extension\Footpath\Recording\ReaderScreen;
use MediaWiki\Extension\Footpath\Service\Profile;
use MediaWiki\HookContainer\HookContainer;
use MediaWiki\User\Options\UserOptionsManager;
use MediaWiki\User\User;
use ThrottledError;

/** Deletes what the wiki holds of a member's reading, and tells the sidecar to do the same. */
class HistoryEraser {

	/** When a member last removed a page. It tells a restored store so, without naming the page. */
	public const REMOVED_PREFERENCE = 'footpath-removed';

	public function __construct(
		private readonly StatementStore $corrections,
		private readonly StatementStore $ratings,
		private readonly RatingCommand $rating,
		private readonly Outbox $outbox,
		private readonly UserOptionsManager $preferences,
		private readonly HookContainer $hooks
	) {
	}

	public function removePage( User $member, int $pageId ): void {
		// Any number passes for a page's id, since pages get deleted. This bounds the outbox; erasing all stays open.
		if ( count( $this->outbox->about( $member )->pagesToForget() ) >= Profile::MAX_STATEMENTS ) {
			throw new ThrottledError();
		}
		$this->outbox->about( $member )->removePage( $pageId );
		$this->corrections->remove( $member, $pageId );
		// The event goes out even if there is no rating, since a waiting withdrawal may just have been deleted.
		$this->rating->withdraw( $member, $pageId );
		$this->preferences->setOption( $member, self::REMOVED_PREFERENCE, (string)time() );
		$this->preferences->saveOptions( $member );
		$this->outbox->addForget( $member->getId(), $pageId );
		$this->hooks->run( 'FootpathPageRemoved', [ $member, $pageId ], [ 'abortable' => false ] );
	}

	public function erase( User $member ): void {
		$this->outbox->about( $member )->removeAll();
		$this->corrections->removeAll( $member );
		$this->ratings->removeAll( $member );
		$this->outbox->addForget( $member->getId(), MemberEvents::ALL_PAGES );
		// Saving also outdates the pages in the member's browser, which show their ratings.
		$this->preferences->setOption( $member, ReaderScreen::ERASED_PREFERENCE, sprintf( '%.3F', microtime( true ) ) );
		$this->preferences->saveOptions( $member );
		$this->hooks->run( 'FootpathMemberErased', [ $member ], [ 'abortable' => false ] );
	}
}
