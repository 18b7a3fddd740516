<?php

declare( strict_types=1 );

use MediaWiki\Auth\AuthManager;
use MediaWiki\Maintenance\Maintenance;
use MediaWiki\User\BotPassword;
use MediaWiki\User\User;
use Wikimedia\Rdbms\IDBAccessObject;

if ( PHP_SAPI !== 'cli' ) {
	exit;
}

/**
 * Makes the sidecar's account and bot password, or brings them up to date.
 *
 * Core's createAndPromote insists on an account password, which a wiki with single sign-on cannot store, and its
 * createBotPassword cannot be repeated and shows the password in the list of processes.
 */
class FootpathSetUpBot extends Maintenance {
	private const GROUP = 'footpath';

	public function __construct() {
		parent::__construct();
		$this->requireExtension( 'Footpath' );
		$this->addDescription( 'Reads a login such as Footpath@sidecar, then its password, from standard input.' );
	}

	public function execute(): void {
		[ $login, $password ] = explode( "\n", stream_get_contents( STDIN ) ) + [ '', '' ];
		[ $name, $app ] = explode( '@', $login, 2 ) + [ '', '' ];
		if ( !BotPassword::canonicalizeLoginData( $login, $password ) ) {
			$this->fatalError( 'Standard input must hold a bot login and its password, one to a line.' );
		}
		$services = $this->getServiceContainer();
		$user = $this->account( $name );
		$services->getUserGroupManager()->addUserToGroup( $user, self::GROUP );

		// An admin may have tied the password to the sidecar's address.
		$earlier = BotPassword::newFromUser( $user, $app, IDBAccessObject::READ_LATEST );
		$bot = BotPassword::newUnsaved( [
			'user' => $user,
			'appId' => $app,
			'grants' => [ 'basic', 'footpath' ],
			'restrictions' => $earlier?->getRestrictions(),
		], IDBAccessObject::READ_LATEST ) ?? $this->fatalError( "$login cannot have a bot password." );
		$hashed = $services->getPasswordFactory()->newFromPlaintext( $password );
		$status = $bot->save( $earlier ? 'update' : 'insert', $hashed );
		if ( !$status->isGood() ) {
			$this->fatalError( $status );
		}
		$this->output( "$login is ready.\n" );
	}

	private function account( string $name ): User {
		$services = $this->getServiceContainer();
		$user = $services->getUserFactory()->newFromName( $name, 'usable' ) ??
			$this->fatalError( "$name is not a user name that this wiki allows. Choose another with --bot." );
		if ( $user->isRegistered() ) {
			// Whoever registered the name first must not be handed the right to see what everyone reads.
			$groups = $services->getUserGroupManager();
			$everHeld = [ ...$groups->getUserGroups( $user ), ...$groups->getUserFormerGroups( $user ) ];
			if ( !in_array( self::GROUP, $everHeld ) ) {
				$this->fatalError( "The account $name exists and is not Footpath's. Choose another name with --bot." );
			}
			return $user;
		}
		$status = $services->getAuthManager()->autoCreateUser( $user, AuthManager::AUTOCREATE_SOURCE_MAINT, false );
		if ( !$status->isGood() ) {
			$this->fatalError( $status );
		}
		return $user;
	}
}

return FootpathSetUpBot::class;
