<?php

declare( strict_types=1 );

use MediaWiki\Config\ServiceOptions;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Outbox\OutboxBound;
use MediaWiki\Extension\Footpath\Recording\ReaderScreen;
use MediaWiki\Extension\Footpath\Recording\RefusalTally;
use MediaWiki\Extension\Footpath\Recording\SourceHasher;
use MediaWiki\Extension\Footpath\Recording\ViewRecorder;
use MediaWiki\Extension\Footpath\Related\Backlog;
use MediaWiki\Extension\Footpath\Related\BoxComposer;
use MediaWiki\Extension\Footpath\Related\BoxInvalidator;
use MediaWiki\Extension\Footpath\Related\BoxLookup;
use MediaWiki\Extension\Footpath\Related\BoxPurger;
use MediaWiki\Extension\Footpath\Related\ChoiceIndex;
use MediaWiki\Extension\Footpath\Related\ChoiceResolver;
use MediaWiki\Extension\Footpath\Related\FileCacheGuard;
use MediaWiki\Extension\Footpath\Related\HolderRefresher;
use MediaWiki\Extension\Footpath\Related\ListLookup;
use MediaWiki\Extension\Footpath\Related\ListStore;
use MediaWiki\Extension\Footpath\Related\Publisher;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Footpath\Status\PeopleLookup;
use MediaWiki\Extension\Footpath\Status\ReportLookup;
use MediaWiki\Extension\Footpath\Status\StatusStore;
use MediaWiki\Extension\Footpath\Sync\Catalogue;
use MediaWiki\Extension\Footpath\Sync\PageDescriber;
use MediaWiki\Extension\Footpath\Sync\SiteDescriber;
use MediaWiki\Extension\Footpath\Trials\ExposureStore;
use MediaWiki\Extension\Footpath\Visibility\EveryReader;
use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Logger\LoggerFactory;
use MediaWiki\MainConfigNames;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.BoxComposer' => static fn ( MediaWikiServices $services ) => new BoxComposer(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.VisibilityFilter' ),
		$services->getService( 'Footpath.ChoiceResolver' )
	),
	'Footpath.BoxInvalidator' => static fn ( MediaWikiServices $services ) => new BoxInvalidator(
		$services->getService( 'Footpath.ListStore' ),
		$services->getService( 'Footpath.ChoiceIndex' ),
		$services->getService( 'Footpath.BoxPurger' ),
		$services->getBacklinkCacheFactory(),
		new Backlog( $services->getJobQueueGroup() ),
		$services->getService( 'Footpath.Outbox' )
	),
	'Footpath.BoxLookup' => static fn ( MediaWikiServices $services ) => new BoxLookup(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.Tables' ),
		$services->getService( 'Footpath.ListLookup' ),
		$services->getService( 'Footpath.BoxComposer' ),
		$services->getUserOptionsLookup()
	),
	'Footpath.BoxPurger' => static fn ( MediaWikiServices $services ) => new BoxPurger(
		$services->getPageStore(),
		$services->getHtmlCacheUpdater(),
		$services->getService( 'Footpath.ListStore' ),
		new Backlog( $services->getJobQueueGroup() )
	),
	'Footpath.Catalogue' => static fn ( MediaWikiServices $services ) => new Catalogue(
		$services->getService( 'Footpath.Settings' ),
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.VisibilityFilter' ),
		$services->getService( 'Footpath.EveryReader' )
	),
	'Footpath.ChoiceIndex' => static fn ( MediaWikiServices $services ) => new ChoiceIndex(
		$services->getConnectionProvider()
	),
	'Footpath.ChoiceResolver' => static fn ( MediaWikiServices $services ) => new ChoiceResolver(
		$services->getConnectionProvider(),
		$services->getLinkBatchFactory()
	),
	'Footpath.EveryReader' => static fn ( MediaWikiServices $services ) => new EveryReader(
		$services->getUserFactory(),
		$services->getGroupPermissionsLookup(),
		$services->getPermissionManager()
	),
	'Footpath.Exposures' => static fn ( MediaWikiServices $services ) => new ExposureStore(
		$services->getConnectionProvider()
	),
	'Footpath.FileCacheGuard' => static fn ( MediaWikiServices $services ) => new FileCacheGuard(
		$services->getService( 'Footpath.BoxLookup' ),
		$services->getService( 'Footpath.ListLookup' ),
		$services->getService( 'Footpath.BoxComposer' ),
		$services->getService( 'Footpath.BoxPurger' )
	),
	'Footpath.HolderRefresher' => static fn ( MediaWikiServices $services ) => new HolderRefresher(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.BoxPurger' ),
		$services->getJobQueueGroup()
	),
	'Footpath.ListLookup' => static fn ( MediaWikiServices $services ) => new ListLookup(
		$services->getConnectionProvider()
	),
	'Footpath.ListStore' => static fn ( MediaWikiServices $services ) => new ListStore(
		$services->getConnectionProvider()
	),
	'Footpath.Outbox' => static fn ( MediaWikiServices $services ) => new Outbox(
		$services->getConnectionProvider(),
		new OutboxBound(
			$services->getService( 'Footpath.Settings' )->outboxLimit,
			$services->getConnectionProvider(),
			$services->getMainObjectStash(),
			$services->getService( 'Footpath.RefusalTally' ),
			LoggerFactory::getInstance( 'Footpath' )
		)
	),
	'Footpath.PageDescriber' => static fn ( MediaWikiServices $services ) => new PageDescriber(
		$services->getParserOutputAccess(),
		$services->getRevisionLookup(),
		$services->getRedirectLookup(),
		$services->getLinkBatchFactory(),
		$services->getTitleFormatter(),
		$services->getTrackingCategories(),
		$services->getContentLanguage(),
		LoggerFactory::getInstance( 'Footpath' )
	),
	'Footpath.Publisher' => static fn ( MediaWikiServices $services ) => new Publisher(
		$services->getService( 'Footpath.ListStore' ),
		$services->getService( 'Footpath.ListLookup' ),
		$services->getService( 'Footpath.ChoiceIndex' ),
		$services->getService( 'Footpath.BoxComposer' ),
		$services->getService( 'Footpath.BoxLookup' ),
		$services->getService( 'Footpath.BoxPurger' ),
		$services->getUserFactory()->newAnonymous()
	),
	'Footpath.ReaderScreen' => static fn ( MediaWikiServices $services ) => new ReaderScreen(
		$services->getUserOptionsLookup(),
		$services->getHookContainer()
	),
	'Footpath.RefusalTally' => static fn ( MediaWikiServices $services ) => new RefusalTally(
		$services->getConnectionProvider()
	),
	'Footpath.PeopleLookup' => static fn ( MediaWikiServices $services ) => new PeopleLookup(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.Owners' ),
		$services->getService( 'Footpath.AuthorScreen' ),
		$services->getHideUserUtils(),
		$services->getUserOptionsLookup(),
		$services->getUserNameUtils(),
		$services->getContentLanguage()
	),
	'Footpath.ReportLookup' => static fn ( MediaWikiServices $services ) => new ReportLookup(
		$services->getService( 'Footpath.Settings' ),
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.StatusStore' ),
		$services->getService( 'Footpath.Outbox' ),
		$services->getService( 'Footpath.RefusalTally' ),
		$services->getService( 'Footpath.QueryService' )
	),
	'Footpath.Settings' => static fn ( MediaWikiServices $services ) => new Settings(
		new ServiceOptions( Settings::NAMES, $services->getMainConfig() ),
		$services->getMainConfig()->get( 'FootpathFaq' ) && $services->getService( 'Footpath.Namespaces' )->isOn()
	),
	'Footpath.SiteDescriber' => static fn ( MediaWikiServices $services ) => new SiteDescriber(
		$services->getService( 'Footpath.Settings' ),
		$services->getMainConfig(),
		$services->getContentLanguage(),
		$services->getNamespaceInfo()
	),
	'Footpath.SourceHasher' => static fn ( MediaWikiServices $services ) => new SourceHasher(
		$services->getConnectionProvider(),
		(string)$services->getMainConfig()->get( MainConfigNames::SecretKey )
	),
	'Footpath.StatusStore' => static fn ( MediaWikiServices $services ) => new StatusStore(
		$services->getConnectionProvider()
	),
	'Footpath.Tables' => static fn ( MediaWikiServices $services ) => new Tables(
		$services->getDBLoadBalancer(),
		$services->getLocalServerObjectCache()
	),
	'Footpath.ViewRecorder' => static fn ( MediaWikiServices $services ) => new ViewRecorder(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.Outbox' ),
		$services->getService( 'Footpath.SourceHasher' ),
		$services->getService( 'Footpath.RefusalTally' ),
		$services->getMicroStash()
	),
	'Footpath.VisibilityFilter' => static fn ( MediaWikiServices $services ) => new VisibilityFilter(
		$services->getConnectionProvider(),
		$services->getHideUserUtils()
	),
];
