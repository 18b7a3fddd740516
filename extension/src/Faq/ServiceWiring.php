<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Faq\Forms\MarkCommand;
use MediaWiki\Extension\Footpath\Faq\Forms\Naming;
use MediaWiki\Extension\Footpath\Faq\Forms\SimilarLookup;
use MediaWiki\Extension\Footpath\Faq\Index\ContributionDescriber;
use MediaWiki\Extension\Footpath\Faq\Index\Herald;
use MediaWiki\Extension\Footpath\Faq\Index\Indexer;
use MediaWiki\Extension\Footpath\Faq\Index\PageFollower;
use MediaWiki\Extension\Footpath\Faq\Index\ReferenceStore;
use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Extension\Footpath\Faq\View\BodyLookup;
use MediaWiki\Extension\Footpath\Faq\View\ContributionLookup;
use MediaWiki\Extension\Footpath\Faq\View\DiscussionLookup;
use MediaWiki\Extension\Footpath\Faq\View\StakeLookup;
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
	'Footpath.ContributionLookup' => static fn ( MediaWikiServices $services ) => new ContributionLookup(
		$services->getConnectionProvider(),
		$services->getPageStore(),
		$services->getService( 'Footpath.VisibilityFilter' )
	),
	'Footpath.DiscussionLookup' => static fn ( MediaWikiServices $services ) => new DiscussionLookup(
		$services->getService( 'Footpath.ContributionLookup' ),
		$services->getService( 'Footpath.BodyLookup' ),
		$services->getService( 'Footpath.Owners' ),
		$services->getService( 'Footpath.VisibilityFilter' ),
		$services->getPageStore(),
		$services->getConnectionProvider(),
		$services->getHideUserUtils()
	),
	'Footpath.Herald' => static fn ( MediaWikiServices $services ) => new Herald(
		$services->getService( 'Footpath.Namespaces' ),
		$services->getConnectionProvider(),
		$services->getRevisionStore(),
		$services->getService( 'Footpath.Owners' ),
		$services->getService( 'Footpath.Notifier' )
	),
	'Footpath.Indexer' => static fn ( MediaWikiServices $services ) => new Indexer(
		$services->getService( 'Footpath.Namespaces' ),
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.ReferenceStore' ),
		$services->getRevisionLookup(),
		$services->getService( 'Footpath.Outbox' )
	),
	'Footpath.MarkCommand' => static fn ( MediaWikiServices $services ) => new MarkCommand(
		$services->getService( 'Footpath.ContributionLookup' ),
		$services->getRevisionLookup(),
		$services->getService( 'Footpath.Owners' ),
		$services->getService( 'Footpath.Poster' )
	),
	'Footpath.Namespaces' => static fn ( MediaWikiServices $services ) => new Namespaces(
		$services->getMainConfig(),
		$services->getNamespaceInfo(),
		$services->getService( 'Footpath.Tables' ),
		$services->getConnectionProvider(),
		$services->getLocalServerObjectCache()
	),
	'Footpath.Naming' => static fn ( MediaWikiServices $services ) => new Naming(
		$services->getTitleParser(),
		$services->getConnectionProvider()
	),
	'Footpath.PageFollower' => static fn ( MediaWikiServices $services ) => new PageFollower(
		$services->getService( 'Footpath.Namespaces' ),
		$services->getConnectionProvider(),
		$services->getPageStore(),
		$services->getParserOutputAccess(),
		$services->getService( 'Footpath.Indexer' ),
		$services->getService( 'Footpath.Settings' )->faq ? $services->getService( 'Footpath.Herald' ) : null
	),
	'Footpath.ReferenceStore' => static fn ( MediaWikiServices $services ) => new ReferenceStore(
		$services->getConnectionProvider()
	),
	'Footpath.SimilarLookup' => static fn ( MediaWikiServices $services ) => new SimilarLookup(
		$services->getService( 'Footpath.ServiceConnection' ),
		$services->getService( 'Footpath.PageFinder' ),
		$services->getService( 'Footpath.RequestLimiter' )
	),
	'Footpath.StakeLookup' => static fn ( MediaWikiServices $services ) => new StakeLookup(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.Owners' ),
		$services->getConnectionProvider()
	),
];
