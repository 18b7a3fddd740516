<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Hook\BlockIpCompleteHook;
use MediaWiki\Hook\UnblockUserCompleteHook;
use MediaWiki\RenameUser\Hook\RenameUserCompleteHook;
use MediaWiki\User\UserIdentityValue;

/** Cached pages hold a claimant's name, so they follow when it is hidden, shown again or changed. */
class ClaimantHandler implements BlockIpCompleteHook, RenameUserCompleteHook, UnblockUserCompleteHook {

	public function __construct( private readonly ClaimCommand $claims ) {
	}

	/** @inheritDoc */
	public function onBlockIpComplete( $block, $user, $priorBlock ): void {
		if ( ( $block->getHideName() || $priorBlock?->getHideName() ) && $block->getTargetUserIdentity() ) {
			$this->claims->refreshClaimsOf( $block->getTargetUserIdentity() );
		}
	}

	/** @inheritDoc */
	public function onUnblockUserComplete( $block, $user ): void {
		if ( $block->getHideName() && $block->getTargetUserIdentity() ) {
			$this->claims->refreshClaimsOf( $block->getTargetUserIdentity() );
		}
	}

	public function onRenameUserComplete( int $uid, string $old, string $new ): void {
		$this->claims->refreshClaimsOf( new UserIdentityValue( $uid, $new ) );
	}
}
