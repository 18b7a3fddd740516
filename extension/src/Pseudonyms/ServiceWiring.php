<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Pseudonyms\AccountCommand;
use MediaWiki\Extension\Footpath\Pseudonyms\ClaimCommand;
use MediaWiki\Extension\Footpath\Pseudonyms\ClaimLookup;
use MediaWiki\Extension\Footpath\Pseudonyms\Disguise;
use MediaWiki\Extension\Footpath\Pseudonyms\NameField;
use MediaWiki\Extension\Footpath\Pseudonyms\Owners;
use MediaWiki\Extension\Footpath\Pseudonyms\Poster;
use MediaWiki\Extension\Footpath\Pseudonyms\PseudonymPolicy;
use MediaWiki\Extension\Footpath\Pseudonyms\PseudonymStore;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.ClaimCommand' => static fn ( MediaWikiServices $services ) => new ClaimCommand(
		$services->getService( 'Footpath.PseudonymStore' ),
		$services->getService( 'Footpath.Outbox' ),
		$services->getService( 'Footpath.BoxPurger' ),
		$services->getConnectionProvider()
	),
	'Footpath.ClaimLookup' => static fn ( MediaWikiServices $services ) => new ClaimLookup(
		$services->getService( 'Footpath.Tables' ),
		$services->getConnectionProvider(),
		$services->getHideUserUtils()
	),
	'Footpath.Owners' => static fn ( MediaWikiServices $services ) => new Owners(
		$services->getService( 'Footpath.Tables' ),
		$services->getConnectionProvider()
	),
	'Footpath.Poster' => static fn ( MediaWikiServices $services ) => new Poster(
		new NameField(
			$services->getService( 'Footpath.PseudonymPolicy' ),
			$services->getService( 'Footpath.PseudonymStore' ),
			$services->getUserIdentityLookup()
		),
		$services->getService( 'Footpath.PseudonymPolicy' ),
		$services->getService( 'Footpath.PseudonymStore' ),
		new AccountCommand(
			$services->getService( 'Footpath.PseudonymStore' ),
			$services->getUserNameUtils(),
			$services->getUserOptionsManager(),
			$services->getWatchlistManager()
		),
		new Disguise(
			$services->getHookContainer(),
			$services->getUserFactory(),
			$services->getPermissionManager(),
			$services->getRateLimiter()
		),
		$services->getWatchlistManager(),
		$services->getUserOptionsLookup(),
		$services->getService( 'Footpath.Subscriptions' )
	),
	'Footpath.PseudonymPolicy' => static fn ( MediaWikiServices $services ) => new PseudonymPolicy(
		(bool)$services->getMainConfig()->get( 'FootpathPseudonyms' ),
		$services->getService( 'Footpath.Tables' ),
		$services->getService( 'Footpath.Owners' ),
		$services->getDatabaseBlockStore(),
		$services->getPermissionManager(),
		$services->getRateLimiter(),
		$services->getReadOnlyMode()
	),
	'Footpath.PseudonymStore' => static fn ( MediaWikiServices $services ) => new PseudonymStore(
		$services->getService( 'Footpath.Tables' ),
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.ThreadLookup' )
	),
];
