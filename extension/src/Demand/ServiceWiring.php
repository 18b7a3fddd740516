<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Demand\AdoptTool;
use MediaWiki\Extension\Footpath\Demand\AnswerableService;
use MediaWiki\Extension\Footpath\Demand\DemandEvents;
use MediaWiki\Extension\Footpath\Demand\DemandStore;
use MediaWiki\Extension\Footpath\Demand\GroupStore;
use MediaWiki\Extension\Footpath\Demand\ImportanceCommand;
use MediaWiki\Extension\Footpath\Demand\ImportancePanel;
use MediaWiki\Extension\Footpath\Demand\ImportancePolicy;
use MediaWiki\Extension\Footpath\Demand\ImportanceStore;
use MediaWiki\Extension\Footpath\Demand\MergeTool;
use MediaWiki\Extension\Footpath\Demand\MissedSearchRecorder;
use MediaWiki\Extension\Footpath\Demand\MissedSearchStore;
use MediaWiki\Extension\Footpath\Demand\PlacedList;
use MediaWiki\Extension\Footpath\Demand\PlacedListInvalidator;
use MediaWiki\Extension\Footpath\Demand\QuestionRanking;
use MediaWiki\Extension\Footpath\Demand\RetireTool;
use MediaWiki\Extension\Footpath\Demand\RoundStore;
use MediaWiki\Extension\Footpath\Demand\RoundTool;
use MediaWiki\Extension\Footpath\Demand\SearchTool;
use MediaWiki\Extension\Footpath\Demand\SectionLookup;
use MediaWiki\Extension\Footpath\Demand\UnreachedStore;
use MediaWiki\Extension\Footpath\Demand\UnreachedTool;
use MediaWiki\MainConfigNames;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.AdoptTool' => static fn ( MediaWikiServices $services ) => new AdoptTool(
		$services->getService( 'Footpath.Settings' ),
		new SectionLookup(
			$services->getService( 'Footpath.Settings' ),
			$services->getService( 'Footpath.Naming' ),
			$services->getConnectionProvider(),
			$services->getParserOutputAccess(),
			$services->getLinkBatchFactory()
		),
		$services->getService( 'Footpath.VisibilityFilter' ),
		$services->getService( 'Footpath.EveryReader' )
	),
	'Footpath.AnswerableService' => static fn ( MediaWikiServices $services ) => new AnswerableService(
		$services->getService( 'Footpath.ServiceConnection' )
	),
	'Footpath.DemandEvents' => static fn ( MediaWikiServices $services ) => new DemandEvents(
		$services->getService( 'Footpath.Outbox' )
	),
	'Footpath.DemandStore' => static fn ( MediaWikiServices $services ) => new DemandStore(
		$services->getConnectionProvider()
	),
	'Footpath.GroupStore' => static fn ( MediaWikiServices $services ) => new GroupStore(
		$services->getConnectionProvider()
	),
	'Footpath.ImportanceCommand' => static fn ( MediaWikiServices $services ) => new ImportanceCommand(
		$services->getService( 'Footpath.ImportancePolicy' ),
		$services->getService( 'Footpath.ImportanceStore' ),
		$services->getService( 'Footpath.DemandEvents' )
	),
	'Footpath.ImportancePanel' => static fn ( MediaWikiServices $services ) => new ImportancePanel(
		$services->getService( 'Footpath.DemandStore' ),
		$services->getService( 'Footpath.ImportancePolicy' ),
		$services->getService( 'Footpath.ImportanceStore' ),
		$services->getService( 'Footpath.RoundStore' )
	),
	'Footpath.ImportancePolicy' => static fn ( MediaWikiServices $services ) => new ImportancePolicy(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.Tables' ),
		$services->getService( 'Footpath.VisibilityFilter' ),
		$services->getRevisionLookup(),
		$services->getPermissionManager(),
		$services->getService( 'Footpath.Owners' )
	),
	'Footpath.ImportanceStore' => static fn ( MediaWikiServices $services ) => new ImportanceStore(
		$services->getConnectionProvider()
	),
	'Footpath.MergeTool' => static fn ( MediaWikiServices $services ) => new MergeTool(
		$services->getService( 'Footpath.QuestionRanking' ),
		$services->getService( 'Footpath.ContributionLookup' ),
		$services->getRevisionLookup()
	),
	'Footpath.MissedSearchRecorder' => static fn ( MediaWikiServices $services ) => new MissedSearchRecorder(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.MissedSearchStore' ),
		$services->getService( 'Footpath.SourceHasher' ),
		$services->getSearchEngineFactory(),
		$services->getService( 'Footpath.VisibilityFilter' ),
		$services->getService( 'Footpath.EveryReader' ),
		$services->getContentLanguage(),
		(string)$services->getMainConfig()->get( MainConfigNames::SecretKey )
	),
	'Footpath.MissedSearchStore' => static fn ( MediaWikiServices $services ) => new MissedSearchStore(
		$services->getConnectionProvider()
	),
	'Footpath.PlacedList' => static fn ( MediaWikiServices $services ) => new PlacedList(
		$services->getService( 'Footpath.QuestionRanking' ),
		$services->getService( 'Footpath.GroupStore' ),
		$services->getService( 'Footpath.EveryReader' )
	),
	'Footpath.PlacedListInvalidator' => static fn ( MediaWikiServices $services ) => new PlacedListInvalidator(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.PlacedList' ),
		$services->getService( 'Footpath.HolderRefresher' )
	),
	'Footpath.QuestionRanking' => static fn ( MediaWikiServices $services ) => new QuestionRanking(
		$services->getService( 'Footpath.Settings' ),
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.PageSetLookup' )
	),
	'Footpath.RetireTool' => static fn ( MediaWikiServices $services ) => new RetireTool(
		$services->getService( 'Footpath.QuestionRanking' ),
		$services->getRevisionLookup(),
		$services->getMagicWordFactory()
	),
	'Footpath.RoundStore' => static fn ( MediaWikiServices $services ) => new RoundStore(
		$services->getConnectionProvider()
	),
	'Footpath.RoundTool' => static fn ( MediaWikiServices $services ) => new RoundTool(
		$services->getService( 'Footpath.RoundStore' ),
		$services->getService( 'Footpath.DemandEvents' )
	),
	'Footpath.SearchTool' => static fn ( MediaWikiServices $services ) => new SearchTool(
		$services->getService( 'Footpath.MissedSearchStore' )
	),
	'Footpath.UnreachedStore' => static fn ( MediaWikiServices $services ) => new UnreachedStore(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.PageSetLookup' )
	),
	'Footpath.UnreachedTool' => static fn ( MediaWikiServices $services ) => new UnreachedTool(
		$services->getService( 'Footpath.UnreachedStore' )
	),
];
