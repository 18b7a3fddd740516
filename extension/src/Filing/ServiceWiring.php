<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Filing\CategoryEditor;
use MediaWiki\Extension\Footpath\Filing\FilingCommand;
use MediaWiki\Extension\Footpath\Filing\RefusalStore;
use MediaWiki\Extension\Footpath\Filing\SuggestionStore;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.FilingCommand' => static fn ( MediaWikiServices $services ) => new FilingCommand(
		$services->getService( 'Footpath.Suggestions' ),
		$services->getService( 'Footpath.Refusals' ),
		$services->getService( 'Footpath.PageFinder' ),
		new CategoryEditor(
			$services->getRevisionLookup(), $services->getParserOutputAccess(), $services->getParserFactory()
		),
		$services->getService( 'Footpath.Outbox' )
	),
	'Footpath.Refusals' => static fn ( MediaWikiServices $services ) => new RefusalStore(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.PageFinder' ),
		$services->getHideUserUtils()
	),
	'Footpath.Suggestions' => static fn ( MediaWikiServices $services ) => new SuggestionStore(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.Refusals' ),
		$services->getService( 'Footpath.PageFinder' )
	),
];
