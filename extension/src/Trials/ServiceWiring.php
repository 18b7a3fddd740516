<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Trials\ArmStore;
use MediaWiki\Extension\Footpath\Trials\Enrolment;
use MediaWiki\Extension\Footpath\Trials\LineupLookup;
use MediaWiki\Extension\Footpath\Trials\Questionnaire;
use MediaWiki\Extension\Footpath\Trials\TrialStore;
use MediaWiki\MainConfigNames;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.TrialArms' => static fn ( MediaWikiServices $services ) => new ArmStore(
		$services->getConnectionProvider()
	),
	'Footpath.TrialEnrolment' => static fn ( MediaWikiServices $services ) => new Enrolment(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.ReaderScreen' ),
		$services->getService( 'Footpath.SourceHasher' ),
		(string)$services->getMainConfig()->get( MainConfigNames::SecretKey )
	),
	'Footpath.TrialLineups' => static fn ( MediaWikiServices $services ) => new LineupLookup(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.TrialArms' ),
		$services->getService( 'Footpath.PageFinder' ),
		$services->getParserOutputAccess(),
		$services->getService( 'Footpath.ChoiceResolver' ),
		$services->getService( 'Footpath.BoxLookup' ),
		$services->getService( 'Footpath.ProfileLookup' ),
		$services->getService( 'Footpath.RecommendationLookup' )
	),
	'Footpath.TrialQuestionnaire' => static fn ( MediaWikiServices $services ) => new Questionnaire(
		$services->getService( 'Footpath.TrialEnrolment' ),
		$services->getService( 'Footpath.Exposures' ),
		$services->getReadOnlyMode()
	),
	'Footpath.TrialStore' => static fn ( MediaWikiServices $services ) => new TrialStore(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.Tables' )
	),
];
