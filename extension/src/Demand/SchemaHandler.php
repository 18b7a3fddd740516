<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Installer\Hook\LoadExtensionSchemaUpdatesHook;

class SchemaHandler implements LoadExtensionSchemaUpdatesHook {

	/** @inheritDoc */
	public function onLoadExtensionSchemaUpdates( $updater ): void {
		$file = dirname( __DIR__, 2 ) . "/sql/{$updater->getDB()->getType()}/demand.sql";
		if ( is_file( $file ) ) {
			$updater->addExtensionTable( 'footpath_missed_search', $file );
		}
	}
}
