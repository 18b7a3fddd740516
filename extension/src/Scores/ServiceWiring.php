<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Scores\ContributorRanking;
use MediaWiki\Extension\Footpath\Scores\PageRanking;
use MediaWiki\Extension\Footpath\Scores\PageSetLookup;
use MediaWiki\Extension\Footpath\Scores\ScoreStore;
use MediaWiki\Extension\Footpath\Scores\TopList;
use MediaWiki\Extension\Footpath\Scores\TopListInvalidator;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.ContributorRanking' => static fn ( MediaWikiServices $services ) => new ContributorRanking(
		$services->getService( 'Footpath.Settings' )->scores
			&& $services->getMainConfig()->get( 'FootpathContributors' ),
		$services->getConnectionProvider(),
		$services->getHideUserUtils(),
		$services->getUserOptionsLookup()
	),
	'Footpath.PageRanking' => static fn ( MediaWikiServices $services ) => new PageRanking(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.PageSetLookup' ),
		$services->getService( 'Footpath.Owners' )
	),
	'Footpath.PageSetLookup' => static fn ( MediaWikiServices $services ) => new PageSetLookup(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.VisibilityFilter' ),
		$services->getLinkBatchFactory()
	),
	'Footpath.ScoreStore' => static fn ( MediaWikiServices $services ) => new ScoreStore(
		$services->getConnectionProvider()
	),
	'Footpath.TopList' => static fn ( MediaWikiServices $services ) => new TopList(
		$services->getService( 'Footpath.PageRanking' ),
		$services->getService( 'Footpath.EveryReader' )
	),
	'Footpath.TopListInvalidator' => static fn ( MediaWikiServices $services ) => new TopListInvalidator(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.TopList' ),
		$services->getService( 'Footpath.ScoreStore' ),
		$services->getService( 'Footpath.HolderRefresher' )
	),
];
