<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Faq\Index\ContributionDescriber;
use MediaWiki\Extension\Footpath\Faq\Index\Indexer;
use MediaWiki\Extension\Footpath\Faq\Index\PageFollower;
use MediaWiki\Extension\Footpath\Faq\Index\ReferenceStore;
use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Extension\Footpath\Faq\View\BodyLookup;
use MediaWiki\MainConfigNames;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.BodyLookup' => static fn ( MediaWikiServices $services ) => new BodyLookup(
		$services->getParserOutputAccess(),
		$services->getObjectCacheFactory()
			->getInstance( $services->getMainConfig()->get( MainConfigNames::ParserCacheType ) )
	),
	'Footpath.ContributionDescriber' => static fn ( MediaWikiServices $services ) => new ContributionDescriber(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.PageFinder' ),
		$services->getService( 'Footpath.EveryReader' ),
		$services->getService( 'Footpath.BodyLookup' )
	),
	'Footpath.Indexer' => static fn ( MediaWikiServices $services ) => new Indexer(
		$services->getService( 'Footpath.Namespaces' ),
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.ReferenceStore' ),
		$services->getRevisionLookup(),
		$services->getService( 'Footpath.Outbox' )
	),
	'Footpath.Namespaces' => static fn ( MediaWikiServices $services ) => new Namespaces(
		$services->getMainConfig(),
		$services->getNamespaceInfo(),
		$services->getService( 'Footpath.Tables' ),
		$services->getConnectionProvider(),
		$services->getLocalServerObjectCache()
	),
	'Footpath.PageFollower' => static fn ( MediaWikiServices $services ) => new PageFollower(
		$services->getService( 'Footpath.Namespaces' ),
		$services->getConnectionProvider(),
		$services->getPageStore(),
		$services->getParserOutputAccess(),
		$services->getService( 'Footpath.Indexer' )
	),
	'Footpath.ReferenceStore' => static fn ( MediaWikiServices $services ) => new ReferenceStore(
		$services->getConnectionProvider()
	),
];
