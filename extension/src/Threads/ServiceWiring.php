<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Threads\CountLookup;
use MediaWiki\Extension\Footpath\Threads\SectionLookup;
use MediaWiki\Extension\Footpath\Threads\ThreadLookup;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.CountLookup' => static fn ( MediaWikiServices $services ) => new CountLookup(
		(bool)$services->getMainConfig()->get( 'FootpathComments' ),
		$services->getPageProps(),
		$services->getService( 'Footpath.BoxPurger' )
	),
	'Footpath.SectionLookup' => static fn ( MediaWikiServices $services ) => new SectionLookup(
		$services->getWikiPageFactory(),
		$services->getParserOutputAccess()
	),
	'Footpath.ThreadLookup' => static fn ( MediaWikiServices $services ) => new ThreadLookup(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.Tables' ),
		$services->getConnectionProvider()
	),
];
