<?php

declare( strict_types=1 );

use MediaWiki\Maintenance\Maintenance;
use MediaWiki\User\BotPassword;

/** Takes away the sidecar's access to a wiki that no longer loads the extension. */
class FootpathRetire extends Maintenance {
	public function __construct() {
		parent::__construct();
		$this->addOption( 'drop-tables', "Also delete the extension's tables" );
	}

	public function getDbType(): int {
		return Maintenance::DB_ADMIN;
	}

	public function execute(): void {
		$services = $this->getServiceContainer();
		$db = $this->getPrimaryDB();
		$members = $db->newSelectQueryBuilder()
			->select( 'ug_user' )
			->from( 'user_groups' )
			->where( [ 'ug_group' => 'footpath' ] )
			->caller( __METHOD__ )
			->fetchFieldValues();
		foreach ( $members as $id ) {
			$user = $services->getUserFactory()->newFromId( (int)$id );
			BotPassword::newFromUser( $user, 'sidecar' )?->delete();
			$services->getUserGroupManager()->removeUserFromGroup( $user, 'footpath' );
		}

		if ( $this->hasOption( 'drop-tables' ) ) {
			// Named one by one, because another wiki in the database may have the table prefix `footpath_`.
			foreach ( explode( ',', trim( stream_get_contents( STDIN ) ) ) as $table ) {
				$db->dropTable( $table, __METHOD__ );
			}
		}
	}
}

return FootpathRetire::class;
