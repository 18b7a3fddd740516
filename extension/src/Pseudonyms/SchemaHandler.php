<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Installer\Hook\LoadExtensionSchemaUpdatesHook;

class SchemaHandler implements LoadExtensionSchemaUpdatesHook {

	/** @inheritDoc */
	public function onLoadExtensionSchemaUpdates( $updater ): void {
		$file = dirname( __DIR__, 2 ) . "/sql/{$updater->getDB()->getType()}/threads.sql";
		if ( is_file( $file ) ) {
			$updater->addExtensionTable( 'footpath_pseudonym_page', $file );
		}
	}
}
