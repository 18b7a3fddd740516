<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Explore\BranchScreen;
use MediaWiki\Extension\Footpath\Explore\Explorer;
use MediaWiki\Extension\Footpath\Explore\Research\Library;
use MediaWiki\Extension\Footpath\Explore\Research\ResearchCommand;
use MediaWiki\Extension\Footpath\Explore\Research\SpamScreen;
use MediaWiki\Extension\Footpath\Explore\SearchScreen;
use MediaWiki\Extension\SpamBlacklist\BaseBlacklist;
use MediaWiki\MediaWikiServices;
use MediaWiki\Registration\ExtensionRegistry;

return [
	'Footpath.BranchScreen' => static fn ( MediaWikiServices $services ) => new BranchScreen(
		$services->getService( 'Footpath.VisibilityFilter' ),
		$services->getLinkBatchFactory(),
		$services->getMainConfig()->get( 'FootpathTopics' )
			? $services->getService( 'Footpath.TopicNames' )->of( ... )
			: null
	),
	'Footpath.Explorer' => static fn ( MediaWikiServices $services ) => new Explorer(
		$services->getService( 'Footpath.ServiceConnection' ),
		$services->getService( 'Footpath.PageFinder' ),
		$services->getService( 'Footpath.BranchScreen' ),
		$services->getConnectionProvider()
	),
	'Footpath.Library' => static fn ( MediaWikiServices $services ) => new Library(
		$services->getConnectionProvider(),
		$services->getHideUserUtils()
	),
	'Footpath.ResearchCommand' => static fn ( MediaWikiServices $services ) => new ResearchCommand(
		$services->getService( 'Footpath.Library' ),
		$services->getService( 'Footpath.SpamScreen' ),
		$services->getService( 'Footpath.SearchScreen' )
	),
	'Footpath.SearchScreen' => static fn ( MediaWikiServices $services ) => new SearchScreen(
		$services->getService( 'Footpath.PageFinder' ),
		$services->getService( 'Footpath.BranchScreen' )
	),
	'Footpath.SpamScreen' => static fn ( MediaWikiServices $services ) => new SpamScreen(
		$services->getSpamChecker(),
		ExtensionRegistry::getInstance()->isLoaded( 'SpamBlacklist' ) ? BaseBlacklist::getSpamBlacklist() : null,
		static fn () => $services->hasService( 'AbuseFilterBlockedDomainStorage' )
			&& $services->getMainConfig()->get( 'AbuseFilterEnableBlockedExternalDomain' )
				? $services->getService( 'AbuseFilterBlockedDomainStorage' )->loadComputed()
				: []
	),
];
