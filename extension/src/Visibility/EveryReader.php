<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Visibility;

use MediaWiki\Page\PageReference;
use MediaWiki\Permissions\Authority;
use MediaWiki\Permissions\GroupPermissionsLookup;
use MediaWiki\Permissions\PermissionManager;
use MediaWiki\Title\Title;
use MediaWiki\User\User;
use MediaWiki\User\UserFactory;
use Wikimedia\ScopedCallback;

/** Stands for the reader with the fewest rights: anonymous on a public wiki, a plain account on a private one. */
class EveryReader {

	/** No real account gets this far, so the stand-in has no groups, blocks or pages of its own. */
	private const UNUSED_ID = 0x7FFFFFFF;

	private ?User $reader = null;
	/** The right to read lasts as long as this is held. */
	private ?ScopedCallback $admission = null;

	public function __construct(
		private readonly UserFactory $users,
		private readonly GroupPermissionsLookup $groups,
		private readonly PermissionManager $permissions
	) {
	}

	public function authority(): Authority {
		$this->reader ??= $this->groups->groupHasPermission( '*', 'read' )
			? $this->users->newAnonymous()
			: $this->plainAccount();
		return $this->reader;
	}

	/** For what a page's cached text will show. A private wiki may open single pages to strangers. */
	public function of( PageReference $page ): Authority {
		$stranger = $this->users->newAnonymous();
		return $stranger->definitelyCan( 'read', Title::newFromPageReference( $page ) )
			? $stranger
			: $this->authority();
	}

	/** The account exists in memory only, so that this works on a read-only wiki and leaves no trace. */
	private function plainAccount(): User {
		$now = wfTimestampNow();
		$account = $this->users->newFromRow( (object)[
			'actor_id' => self::UNUSED_ID,
			'user_id' => self::UNUSED_ID,
			'user_name' => 'Footpath reader',
			'user_real_name' => '',
			'user_editcount' => 0,
			'user_touched' => $now,
			'user_registration' => $now,
			'user_token' => '',
			'user_email' => '',
			'user_email_authenticated' => null,
			'user_email_token' => null,
			'user_email_token_expires' => null,
		], [ 'user_groups' => [] ] );
		// Some wikis admit only an approved group. Restrictions on single pages and namespaces still apply.
		$this->admission = $this->permissions->addTemporaryUserRights( $account, 'read' );
		return $account;
	}
}
