<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Api\ApiMessage;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Permissions\PermissionStatus;
use MediaWiki\Title\Title;
use MediaWiki\User\User;
use StatusValue;

/** Carries out an editor's decision. It takes the right to edit the page, even where it makes no edit. */
class FilingCommand {

	public function __construct(
		private readonly SuggestionStore $suggestions,
		private readonly RefusalStore $refusals,
		private readonly PageFinder $pages,
		private readonly CategoryEditor $editor,
		private readonly Outbox $outbox
	) {
	}

	public static function isOpenTo( User $user ): bool {
		return $user->isNamed() && $user->isAllowed( 'edit' );
	}

	/** @return StatusValue With an Outcome */
	public function decideIfAllowed( IContextSource $context, Verdict $verdict ): StatusValue {
		$user = $context->getUser();
		$page = $this->pages->toOffer( $user, [ $verdict->pageId ], latest: true )[$verdict->pageId] ?? null;
		$permission = PermissionStatus::newEmpty();
		$most = $verdict->decision === Decision::Accept ? 1 : Suggestion::MAX_CATEGORIES;
		return match ( true ) {
			!$user->isNamed() => StatusValue::newFatal( 'footpath-filing-log-in' ),
			!$verdict->categories || count( $verdict->categories ) > $most =>
				StatusValue::newFatal( 'footpath-filing-count' ),
			!$page => StatusValue::newFatal( 'footpath-filing-stale' ),
			!$user->definitelyCan( 'edit', $page->title, $permission ) => $permission,
			$user->pingLimiter( 'footpath-file' ) =>
				StatusValue::newFatal( ApiMessage::create( 'actionthrottledtext', 'ratelimited' ) ),
			$verdict->decision === Decision::Undo => $this->undo( $verdict ),
			!$verdict->fits( $this->suggestions->open( $verdict->pageId, latest: true ) ) =>
				StatusValue::newFatal( 'footpath-filing-stale' ),
			$verdict->decision === Decision::Reject => $this->reject( $user, $verdict ),
			default => $this->accept( $context, $page->title, $verdict ),
		};
	}

	private function accept( IContextSource $context, Title $page, Verdict $verdict ): StatusValue {
		$status = $this->editor->file( $context, $page, $verdict->categories[0], $verdict->misfiled );
		// The page's links are updated only after the response.
		if ( $status->isOK() || $status->hasMessage( 'footpath-filing-stale' ) ) {
			$this->suggestions->forget( [ $verdict->pageId ] );
		}
		return $status;
	}

	private function reject( User $user, Verdict $verdict ): StatusValue {
		$this->refusals->add( $verdict->pageId, $verdict->categories, $user );
		$this->outbox->addPages( [ $verdict->pageId ] );
		return StatusValue::newGood( Outcome::Rejected );
	}

	private function undo( Verdict $verdict ): StatusValue {
		$this->refusals->remove( $verdict->pageId, $verdict->categories );
		$this->outbox->addPages( [ $verdict->pageId ] );
		return StatusValue::newGood( Outcome::Restored );
	}
}
