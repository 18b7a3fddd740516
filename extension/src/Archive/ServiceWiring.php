<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Archive\Importer;
use MediaWiki\Extension\Footpath\Archive\Ledger;
use MediaWiki\Extension\Footpath\Archive\PageWriter;
use MediaWiki\Extension\Footpath\Archive\Pages;
use MediaWiki\Extension\Footpath\Archive\People;
use MediaWiki\Extension\Footpath\Archive\Planner;
use MediaWiki\Extension\Footpath\Archive\Remover;
use MediaWiki\Extension\Footpath\Archive\Runs;
use MediaWiki\Extension\Footpath\Archive\Solutions;
use MediaWiki\Extension\Footpath\Archive\Titles;
use MediaWiki\Extension\Footpath\Archive\Wikitext;
use MediaWiki\MainConfigNames;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.Importer' => static fn ( MediaWikiServices $services ) => new Importer(
		$services->getService( 'Footpath.Ledger' ),
		$services->getService( 'Footpath.ImportTitles' ),
		$services->getService( 'Footpath.ImportWikitext' ),
		$services->getService( 'Footpath.ImportedPages' ),
		$services->getService( 'Footpath.ImportWriter' )
	),
	'Footpath.ImportedPages' => static fn ( MediaWikiServices $services ) => new Pages(
		$services,
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.ReferenceStore' )
	),
	'Footpath.ImportedPeople' => static fn ( MediaWikiServices $services ) => new People(
		$services->getConnectionProvider(),
		(string)$services->getMainConfig()->get( MainConfigNames::SecretKey )
	),
	'Footpath.ImportedSolutions' => static fn ( MediaWikiServices $services ) => new Solutions(
		$services->getService( 'Footpath.Ledger' ),
		$services->getService( 'Footpath.ImportedPages' ),
		$services->getService( 'Footpath.ImportWriter' ),
		$services->getService( 'Footpath.ImportWikitext' )
	),
	'Footpath.ImportPlanner' => static fn ( MediaWikiServices $services ) => new Planner(
		$services->getService( 'Footpath.Ledger' ),
		$services->getService( 'Footpath.ImportedPeople' ),
		$services->getService( 'Footpath.ImportTitles' ),
		$services->getService( 'Footpath.Outbox' )
	),
	'Footpath.ImportRemover' => static fn ( MediaWikiServices $services ) => new Remover(
		$services->getService( 'Footpath.Ledger' ),
		$services->getService( 'Footpath.ImportedPages' ),
		$services->getService( 'Footpath.ImportWriter' ),
		$services->getService( 'Footpath.ImportWikitext' ),
		$services->getService( 'Footpath.ImportedSolutions' )
	),
	'Footpath.ImportRuns' => static fn ( MediaWikiServices $services ) => new Runs(
		$services->getConnectionProvider()
	),
	'Footpath.ImportTitles' => static fn ( MediaWikiServices $services ) => new Titles(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.Ledger' ),
		$services->getService( 'Footpath.Naming' ),
		$services->getService( 'Footpath.Settings' )->answerNamespace
	),
	'Footpath.ImportWikitext' => static fn ( MediaWikiServices $services ) => new Wikitext(
		$services->getContentLanguage()
	),
	'Footpath.ImportWriter' => static fn ( MediaWikiServices $services ) => new PageWriter(
		$services,
		$services->getService( 'Footpath.PageFollower' ),
		$services->getService( 'Footpath.Outbox' ),
		$services->getService( 'Footpath.DemandStore' ),
		$services->getService( 'Footpath.PlacedListInvalidator' ),
		$services->getService( 'Footpath.Settings' )->questionNamespace
	),
	'Footpath.Ledger' => static fn ( MediaWikiServices $services ) => new Ledger(
		$services->getConnectionProvider()
	),
];
