<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\History\AuthorScreen;
use MediaWiki\Extension\Footpath\History\HistoryReader;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.AuthorScreen' => static fn ( MediaWikiServices $services ) => new AuthorScreen(
		$services->getConnectionProvider(),
		$services->getUserFactory(),
		$services->getUserNameUtils(),
		$services->getGroupPermissionsLookup(),
		$services->getHideUserUtils()
	),
	'Footpath.HistoryReader' => static fn ( MediaWikiServices $services ) => new HistoryReader(
		$services->getConnectionProvider(),
		$services->getRevisionStore(),
		$services->getService( 'Footpath.AuthorScreen' )
	),
];
