<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Block\Block;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Hook\BlockIpCompleteHook;
use MediaWiki\Hook\LinksUpdateCompleteHook;
use MediaWiki\Hook\UnblockUserCompleteHook;

/** Has the sidecar look at a panel again when its items change, or whose answers count. */
class ChangeHandler implements BlockIpCompleteHook, LinksUpdateCompleteHook, UnblockUserCompleteHook {

	public function __construct( private readonly Tables $tables, private readonly BallotStore $ballots ) {
	}

	/** @inheritDoc */
	public function onLinksUpdateComplete( $linksUpdate, $ticket ): void {
		$items = WikitextHandler::itemsIn( $linksUpdate->getParserOutput() );
		if ( $items && $this->tables->exist() ) {
			$this->ballots->follow( $linksUpdate->getPageId(), $items );
		}
	}

	/** @inheritDoc */
	public function onBlockIpComplete( $block, $user, $priorBlock ): void {
		$this->reconsider( $block );
	}

	/** @inheritDoc */
	public function onUnblockUserComplete( $block, $user ): void {
		$this->reconsider( $block );
	}

	private function reconsider( Block $block ): void {
		$member = $block->getTargetUserIdentity();
		if ( $member?->isRegistered() && $this->tables->exist() ) {
			$this->ballots->reconsider( $member );
		}
	}
}
