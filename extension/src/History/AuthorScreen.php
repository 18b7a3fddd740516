<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\History;

use MediaWiki\Block\HideUserUtils;
use MediaWiki\Permissions\GroupPermissionsLookup;
use MediaWiki\User\User;
use MediaWiki\User\UserFactory;
use MediaWiki\User\UserNameUtils;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;

/** Tells the people who can earn credit from bots, scripts and hidden names. */
class AuthorScreen {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly UserFactory $users,
		private readonly UserNameUtils $names,
		private readonly GroupPermissionsLookup $groups,
		private readonly HideUserUtils $hidden
	) {
	}

	/**
	 * @param int[] $userIds
	 * @return array<int,User> Those that are people with a named account in plain view, by id
	 */
	public function people( array $userIds ): array {
		$userIds = array_values( array_unique( array_filter( $userIds ) ) );
		if ( !$userIds ) {
			return [];
		}
		$db = $this->databases->getPrimaryDatabase();
		$bots = array_flip( $this->bots( $db, $userIds ) );
		$rows = User::newQueryBuilder( $db )
			->where( [ 'user_id' => $userIds, $this->hidden->getExpression( $db ) ] )
			->caller( __METHOD__ )->fetchResultSet();
		$people = [];
		foreach ( $rows as $row ) {
			$user = $this->users->newFromRow( $row );
			if ( !isset( $bots[$user->getId()] ) && $this->isPerson( $user ) ) {
				$people[$user->getId()] = $user;
			}
		}
		return $people;
	}

	private function isPerson( User $user ): bool {
		return $user->isNamed() && $this->names->isUsable( $user->getName() ) && !$user->isSystemUser();
	}

	/** User::isBot() would ask once for each, and within a bot password's session sees only the granted rights. */
	private function bots( IReadableDatabase $db, array $userIds ): array {
		$groups = [
			'bot',
			...$this->groups->getGroupsWithPermission( 'bot' ),
			...$this->groups->getGroupsWithPermission( 'footpath-sync' ),
		];
		return $db->newSelectQueryBuilder()
			->select( 'ug_user' )
			->from( 'user_groups' )
			// Some wikis let administrators mark their edits as a bot's.
			->where( [ 'ug_user' => $userIds, 'ug_group' => array_values( array_diff( $groups, [ 'sysop' ] ) ) ] )
			->andWhere( $db->expr( 'ug_expiry', '=', null )->or( 'ug_expiry', '>', $db->timestamp() ) )
			->caller( __METHOD__ )->fetchFieldValues();
	}
}
