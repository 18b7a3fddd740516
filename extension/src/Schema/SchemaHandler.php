<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Schema;

use MediaWiki\Installer\Hook\LoadExtensionSchemaUpdatesHook;

class SchemaHandler implements LoadExtensionSchemaUpdatesHook {

	/** @inheritDoc */
	public function onLoadExtensionSchemaUpdates( $updater ): void {
		$type = $updater->getDB()->getType();
		$folder = dirname( __DIR__, 2 ) . "/sql/$type";
		if ( !is_dir( $folder ) ) {
			$updater->output( "Footpath needs SQLite, MariaDB or MySQL, and stays idle on $type.\n" );
			return;
		}
		foreach ( Tables::FILES as $file => $lastTable ) {
			$updater->addExtensionTable( $lastTable, "$folder/$file" );
		}
	}
}
