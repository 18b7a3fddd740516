<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Schema;

use MediaWiki\Installer\Hook\LoadExtensionSchemaUpdatesHook;

class SchemaHandler implements LoadExtensionSchemaUpdatesHook {

	/** @inheritDoc */
	public function onLoadExtensionSchemaUpdates( $updater ): void {
		$type = $updater->getDB()->getType();
		$file = dirname( __DIR__, 2 ) . "/sql/$type/tables.sql";
		if ( is_file( $file ) ) {
			$updater->addExtensionTable( Tables::LAST_CREATED, $file );
		} else {
			$updater->output( "Footpath needs SQLite, MariaDB or MySQL, and stays idle on $type.\n" );
		}
	}
}
