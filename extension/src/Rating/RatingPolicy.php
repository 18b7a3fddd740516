<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Rating;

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
use Wikimedia\Rdbms\IConnectionProvider;

/** Decides who may rate which page. */
class RatingPolicy {

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly VisibilityFilter $filter,
		private readonly RevisionLookup $revisions,
		private readonly PermissionManager $permissions,
		private readonly IConnectionProvider $databases,
		private readonly Owners $owners
	) {
	}

	/** @return string|null Why not, as the end of a message's key `footpath-rating-refused-…` */
	public function refusalOf( User $user, Title $page ): ?string {
		return $this->refusalToWithdraw( $user, $page ) ?? match ( true ) {
			!$this->settings->scores && !$this->settings->isFaqNamespace( $page->getNamespace() ) => 'off',
			!$this->settings->showsTo( $user ) => 'off',
			$user->isAllowedAny( 'bot', 'footpath-sync' ) => 'account',
			$page->isRedirect(), !$this->settings->coversNamespace( $page->getNamespace() ) => 'page',
			$this->permissions->isBlockedFrom( $user, $page, true ) => 'blocked',
			default => $this->refusalAsAuthor( $user, $page ),
		};
	}

	/** A rating stays its giver's to take back, even after a block or after they have become an author. */
	public function refusalToWithdraw( User $user, Title $page ): ?string {
		return match ( true ) {
			!$user->isNamed() => 'account',
			!$this->tables->exist() => 'off',
			!$this->filter->mayName( $user, $page ) => 'page',
			default => null,
		};
	}

	/** A pseudonym cannot rate, and its work is its owner's. */
	private function refusalAsAuthor( UserIdentity $user, Title $page ): ?string {
		$source = $this->sourceOf( $page );
		$authors = [ ...$this->authorsOf( $page ), ...( $source ? $this->authorsOf( $source ) : [] ) ];
		$members = $this->owners->recipients( [ $user->getId(), ...$authors ] );
		$memberOf = static fn ( int $userId ) => $members[$userId] ?? $userId;
		return match ( true ) {
			$memberOf( $user->getId() ) !== $user->getId() => 'account',
			in_array( $user->getId(), array_map( $memberOf, $authors ), true ) => 'own',
			default => null,
		};
	}

	/** The page that a contribution shows as its text. */
	private function sourceOf( Title $page ): ?Title {
		if ( !$this->settings->isFaqNamespace( $page->getNamespace() ) ) {
			return null;
		}
		$sourceId = (int)$this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( 'fco_source' )
			->from( 'footpath_contribution' )
			->where( [ 'fco_page' => $page->getId() ] )
			->caller( __METHOD__ )->fetchField();
		return $sourceId ? Title::newFromID( $sourceId ) : null;
	}

	/** @return int[] Until the sidecar has credited anyone, a page is its creator's */
	private function authorsOf( Title $page ): array {
		$credited = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( 'fpa_user' )
			->from( 'footpath_author' )
			->where( [ 'fpa_page' => $page->getId() ] )
			->caller( __METHOD__ )->fetchFieldValues();
		return $credited
			? array_map( 'intval', $credited )
			: [ $this->revisions->getFirstRevision( $page )?->getUser( RevisionRecord::RAW )?->getId() ?? 0 ];
	}
}
