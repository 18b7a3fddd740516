<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Block\DatabaseBlock;
use MediaWiki\Block\DatabaseBlockStore;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Permissions\PermissionManager;
use MediaWiki\Permissions\RateLimiter;
use MediaWiki\Title\Title;
use MediaWiki\User\User;
use MediaWiki\User\UserIdentity;
use StatusValue;
use Wikimedia\Rdbms\ReadOnlyMode;

/** Decides who may post under a pseudonym. Only the owner ever sees a refusal. */
class PseudonymPolicy {

	public function __construct(
		public readonly bool $enabled,
		private readonly Tables $tables,
		private readonly Owners $owners,
		private readonly DatabaseBlockStore $blocks,
		private readonly PermissionManager $permissions,
		private readonly RateLimiter $limiter,
		private readonly ReadOnlyMode $readOnly
	) {
	}

	public function offersTo( User $member ): bool {
		return $this->enabled && $member->isNamed() && $member->isAllowed( 'footpath-pseudonym' )
			&& $this->tables->exist();
	}

	/** Comes before any account is made, and while the owner's address and cookies still count towards a block. */
	public function check( User $owner, Title $page ): StatusValue {
		if ( !$this->offersTo( $owner ) ) {
			return StatusValue::newFatal( 'footpath-pseudonym-off' );
		}
		if ( $this->readOnly->isReadOnly() ) {
			return StatusValue::newFatal( 'readonlytext', $this->readOnly->getReason() );
		}
		foreach ( [ 'read', 'edit', ...( $page->exists() ? [] : [ 'create' ] ) ] as $action ) {
			$status = $this->permissions->getPermissionStatus( $action, $owner, $page );
			if ( !$status->isGood() ) {
				return StatusValue::newGood()->merge( $status );
			}
		}
		$block = $this->blocksOf( $owner, true )[0] ?? null;
		if ( $block ) {
			return StatusValue::newFatal( 'footpath-pseudonym-blocked', wfEscapeWikiText( $block->getTargetName() ) );
		}
		// This only looks. The edit itself is counted as it is saved.
		return $this->limiter->limit( $owner->toRateLimitSubject(), 'edit', 0 )
			? StatusValue::newFatal( 'actionthrottledtext' )
			: StatusValue::newGood();
	}

	/** @return DatabaseBlock[] Those in force on any of the owner's pseudonyms, claimed or not */
	public function blocksOf( UserIdentity $owner, bool $latest = false ): array {
		$pseudonyms = array_slice( $this->owners->accountsOf( $owner ), 1 );
		return $pseudonyms
			? array_values( $this->blocks->newListFromConds( [ 'bt_user' => $pseudonyms ], $latest ) )
			: [];
	}
}
