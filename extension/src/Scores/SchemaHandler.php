<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Installer\Hook\LoadExtensionSchemaUpdatesHook;

class SchemaHandler implements LoadExtensionSchemaUpdatesHook {

	/** Because this table comes last in authors.sql, an interrupted update is taken up again. */
	private const LAST_CREATED = 'footpath_notice';

	/** @inheritDoc */
	public function onLoadExtensionSchemaUpdates( $updater ): void {
		$file = dirname( __DIR__, 2 ) . "/sql/{$updater->getDB()->getType()}/authors.sql";
		if ( is_file( $file ) ) {
			$updater->addExtensionTable( self::LAST_CREATED, $file );
		}
	}
}
