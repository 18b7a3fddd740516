<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\User\User;

/** Sets a member's own estimate of their interest. The sidecar is told, because alerts depend on it. */
class CorrectionCommand {

	public function __construct(
		private readonly StatementStore $corrections,
		private readonly PageFinder $pages,
		private readonly Outbox $outbox
	) {
	}

	/** @param int $level From 1 to 5, or 0 to undo */
	public function correct( User $member, int $pageId, int $level ): void {
		if ( $level && $this->pages->toName( $member, [ $pageId ] ) ) {
			$this->corrections->save( $member, $pageId, $level );
		} elseif ( $level || !$this->corrections->remove( $member, $pageId ) ) {
			return;
		}
		$this->outbox->addCorrection( $member->getId(), $pageId, $level );
	}
}
