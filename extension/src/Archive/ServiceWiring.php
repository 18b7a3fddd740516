<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Archive\Categories;
use MediaWiki\Extension\Footpath\Archive\History;
use MediaWiki\Extension\Footpath\Archive\Importer;
use MediaWiki\Extension\Footpath\Archive\ImportSteps;
use MediaWiki\Extension\Footpath\Archive\Ledger;
use MediaWiki\Extension\Footpath\Archive\PageWriter;
use MediaWiki\Extension\Footpath\Archive\Pages;
use MediaWiki\Extension\Footpath\Archive\People;
use MediaWiki\Extension\Footpath\Archive\Planner;
use MediaWiki\Extension\Footpath\Archive\RemovalSteps;
use MediaWiki\Extension\Footpath\Archive\Remover;
use MediaWiki\Extension\Footpath\Archive\Renamer;
use MediaWiki\Extension\Footpath\Archive\Runs;
use MediaWiki\Extension\Footpath\Archive\Solutions;
use MediaWiki\Extension\Footpath\Archive\Titles;
use MediaWiki\Extension\Footpath\Archive\Wikitext;
use MediaWiki\MainConfigNames;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.ImportCategories' => static fn ( MediaWikiServices $services ) => new Categories(
		$services->getService( 'Footpath.Ledger' ),
		$services->getService( 'Footpath.ImportTitles' ),
		$services->getService( 'Footpath.ImportWikitext' ),
		$services->getService( 'Footpath.ImportWriter' )
	),
	'Footpath.Importer' => static fn ( MediaWikiServices $services ) => new Importer(
		$services->getService( 'Footpath.Ledger' ),
		$services->getService( 'Footpath.ImportTitles' ),
		$services->getService( 'Footpath.ImportWikitext' ),
		$services->getService( 'Footpath.ImportedPages' ),
		$services->getService( 'Footpath.ImportWriter' ),
		$services->getService( 'Footpath.ImportCategories' )
	),
	'Footpath.ImportedPages' => static fn ( MediaWikiServices $services ) => new Pages(
		$services,
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.ReferenceStore' ),
		$services->getService( 'Footpath.ImportHistory' )
	),
	'Footpath.ImportedPeople' => static fn ( MediaWikiServices $services ) => new People(
		$services->getConnectionProvider(),
		(string)$services->getMainConfig()->get( MainConfigNames::SecretKey )
	),
	'Footpath.ImportedSolutions' => static fn ( MediaWikiServices $services ) => new Solutions(
		$services->getService( 'Footpath.Ledger' ),
		$services->getService( 'Footpath.ImportedPages' ),
		$services->getService( 'Footpath.ImportWriter' ),
		$services->getService( 'Footpath.ImportWikitext' ),
		$services->getService( 'Footpath.ImportHistory' )
	),
	'Footpath.ImportHistory' => static fn ( MediaWikiServices $services ) => new History( $services ),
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
		$services->getService( 'Footpath.ImportedSolutions' ),
		$services->getService( 'Footpath.ImportHistory' )
	),
	'Footpath.ImportRenamer' => static fn ( MediaWikiServices $services ) => new Renamer(
		$services->getService( 'Footpath.Ledger' ),
		$services->getService( 'Footpath.ImportTitles' ),
		$services->getService( 'Footpath.ImportedPages' ),
		$services->getService( 'Footpath.ImportHistory' ),
		$services->getService( 'Footpath.ImportWriter' ),
		$services->getService( 'Footpath.ImportWikitext' )
	),
	'Footpath.ImportRuns' => static fn ( MediaWikiServices $services ) => new Runs(
		$services->getConnectionProvider()
	),
	'Footpath.ImportSteps' => static fn ( MediaWikiServices $services ) => new ImportSteps(
		$services->getService( 'Footpath.Ledger' ),
		$services->getService( 'Footpath.ImportRuns' ),
		$services->getService( 'Footpath.ImportedPeople' ),
		$services->getService( 'Footpath.ImportPlanner' ),
		$services->getService( 'Footpath.Importer' ),
		$services->getService( 'Footpath.ImportedSolutions' ),
		$services->getService( 'Footpath.ImportWriter' )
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
	'Footpath.RemovalSteps' => static fn ( MediaWikiServices $services ) => new RemovalSteps(
		$services->getService( 'Footpath.Ledger' ),
		$services->getService( 'Footpath.ImportRuns' ),
		$services->getService( 'Footpath.ImportedPeople' ),
		$services->getService( 'Footpath.ImportRemover' ),
		$services->getService( 'Footpath.ImportWriter' ),
		$services->getService( 'Footpath.ImportHistory' ),
		$services->getService( 'Footpath.ImportRenamer' )
	),
];
