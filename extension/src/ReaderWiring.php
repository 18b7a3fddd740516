<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\ForYou\RecommendationLookup;
use MediaWiki\Extension\Footpath\ForYou\RequestLimiter;
use MediaWiki\Extension\Footpath\Interests\CorrectionCommand;
use MediaWiki\Extension\Footpath\Interests\HistoryEraser;
use MediaWiki\Extension\Footpath\Interests\HistoryExporter;
use MediaWiki\Extension\Footpath\Interests\InterestLookup;
use MediaWiki\Extension\Footpath\Interests\ProfileLookup;
use MediaWiki\Extension\Footpath\Interests\StatementStore;
use MediaWiki\Extension\Footpath\Panels\BallotExporter;
use MediaWiki\Extension\Footpath\Panels\BallotStore;
use MediaWiki\Extension\Footpath\Rating\RatingCommand;
use MediaWiki\Extension\Footpath\Rating\RatingPolicy;
use MediaWiki\Extension\Footpath\Search\ResultNudger;
use MediaWiki\Extension\Footpath\Service\QueryService;
use MediaWiki\Extension\Footpath\Service\ServiceConnection;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Logger\LoggerFactory;
use MediaWiki\MainConfigNames;
use MediaWiki\MediaWikiServices;

// The services behind "For you", ratings, Special:MyInterests and the nudge to search results.
return [
	'Footpath.CorrectionCommand' => static fn ( MediaWikiServices $services ) => new CorrectionCommand(
		$services->getService( 'Footpath.Corrections' ),
		$services->getService( 'Footpath.PageFinder' ),
		$services->getService( 'Footpath.Outbox' )
	),
	'Footpath.Corrections' => static fn ( MediaWikiServices $services ) => StatementStore::ofCorrections(
		$services->getConnectionProvider()
	),
	'Footpath.HistoryEraser' => static fn ( MediaWikiServices $services ) => new HistoryEraser(
		$services->getService( 'Footpath.Corrections' ),
		$services->getService( 'Footpath.Ratings' ),
		$services->getService( 'Footpath.RatingCommand' ),
		$services->getService( 'Footpath.Outbox' ),
		$services->getUserOptionsManager(),
		$services->getHookContainer()
	),
	'Footpath.HistoryExporter' => static fn ( MediaWikiServices $services ) => new HistoryExporter(
		$services->getService( 'Footpath.ProfileLookup' ),
		$services->getService( 'Footpath.QueryService' ),
		$services->getService( 'Footpath.Corrections' ),
		$services->getService( 'Footpath.Ratings' ),
		StatementStore::ofImportance( $services->getConnectionProvider() ),
		$services->getService( 'Footpath.Outbox' ),
		$services->getService( 'Footpath.PageFinder' ),
		$services->getService( 'Footpath.Exposures' ),
		new BallotExporter(
			new BallotStore( $services->getConnectionProvider() ),
			$services->getService( 'Footpath.PageFinder' ),
			$services->getParserOutputAccess()
		)
	),
	'Footpath.InterestLookup' => static fn ( MediaWikiServices $services ) => new InterestLookup(
		$services->getService( 'Footpath.ProfileLookup' ),
		$services->getService( 'Footpath.QueryService' ),
		$services->getService( 'Footpath.Corrections' ),
		$services->getService( 'Footpath.Ratings' ),
		$services->getService( 'Footpath.PageFinder' )
	),
	'Footpath.PageFinder' => static fn ( MediaWikiServices $services ) => new PageFinder(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.VisibilityFilter' )
	),
	'Footpath.ProfileLookup' => static fn ( MediaWikiServices $services ) => new ProfileLookup(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.ReaderScreen' ),
		$services->getService( 'Footpath.Corrections' ),
		$services->getService( 'Footpath.Ratings' ),
		$services->getService( 'Footpath.Outbox' )
	),
	'Footpath.QueryService' => static fn ( MediaWikiServices $services ) => new QueryService(
		$services->getService( 'Footpath.ServiceConnection' )
	),
	'Footpath.RatingCommand' => static fn ( MediaWikiServices $services ) => new RatingCommand(
		$services->getService( 'Footpath.RatingPolicy' ),
		$services->getService( 'Footpath.Ratings' ),
		$services->getService( 'Footpath.Outbox' )
	),
	'Footpath.RatingPolicy' => static fn ( MediaWikiServices $services ) => new RatingPolicy(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.Tables' ),
		$services->getService( 'Footpath.VisibilityFilter' ),
		$services->getRevisionLookup(),
		$services->getPermissionManager(),
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.Owners' )
	),
	'Footpath.Ratings' => static fn ( MediaWikiServices $services ) => StatementStore::ofRatings(
		$services->getConnectionProvider()
	),
	'Footpath.RecommendationLookup' => static fn ( MediaWikiServices $services ) => new RecommendationLookup(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.QueryService' ),
		$services->getService( 'Footpath.StatusStore' ),
		$services->getService( 'Footpath.PageFinder' ),
		$services->getService( 'Footpath.ChoiceIndex' ),
		$services->getService( 'Footpath.ChoiceResolver' )
	),
	'Footpath.RequestLimiter' => static fn ( MediaWikiServices $services ) => new RequestLimiter(
		$services->getService( 'Footpath.Settings' ),
		$services->getMicroStash(),
		(string)$services->getMainConfig()->get( MainConfigNames::SecretKey )
	),
	'Footpath.ResultNudger' => static fn ( MediaWikiServices $services ) => new ResultNudger(
		$services->getService( 'Footpath.QueryService' ),
		$services->getContentLanguage()
	),
	'Footpath.ServiceConnection' => static fn ( MediaWikiServices $services ) => new ServiceConnection(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.StatusStore' ),
		$services->getHttpRequestFactory(),
		$services->getMicroStash(),
		LoggerFactory::getInstance( 'Footpath' )
	),
];
