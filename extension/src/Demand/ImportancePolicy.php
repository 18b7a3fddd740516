<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Pseudonyms\Owners;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Permissions\PermissionManager;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Title\Title;
use MediaWiki\User\User;
use MediaWiki\User\UserIdentity;

/** Decides who may rate which question. */
class ImportancePolicy {

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly VisibilityFilter $filter,
		private readonly RevisionLookup $revisions,
		private readonly PermissionManager $permissions,
		private readonly Owners $owners
	) {
	}

	/** @return string|null Why not, as the end of a message's key `footpath-demand-refused-…` */
	public function refusalOf( User $user, Title $page ): ?string {
		return $this->refusalToWithdraw( $user, $page ) ?? match ( true ) {
			!$this->settings->faq => 'off',
			$user->isAllowedAny( 'bot', 'footpath-sync' ) => 'account',
			$page->isRedirect(), $page->getNamespace() !== $this->settings->questionNamespace => 'page',
			$this->permissions->isBlockedFrom( $user, $page, true ) => 'blocked',
			$this->hasAsked( $user, $page ) => 'own',
			default => null,
		};
	}

	/** A rating stays its giver's to take back, even after a block. */
	public function refusalToWithdraw( User $user, Title $page ): ?string {
		return match ( true ) {
			!$user->isNamed() => 'account',
			!$this->tables->exist() => 'off',
			!$this->filter->mayName( $user, $page ) => 'page',
			default => null,
		};
	}

	private function hasAsked( UserIdentity $user, Title $page ): bool {
		$asker = $this->revisions->getFirstRevision( $page )?->getUser( RevisionRecord::RAW )?->getId();
		return $asker && $this->owners->actsAs( $user, $asker );
	}
}
