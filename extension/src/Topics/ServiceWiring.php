<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Topics\ChoicePage;
use MediaWiki\Extension\Footpath\Topics\MemberStore;
use MediaWiki\Extension\Footpath\Topics\PageLookup;
use MediaWiki\Extension\Footpath\Topics\PlacedList;
use MediaWiki\Extension\Footpath\Topics\Publisher;
use MediaWiki\Extension\Footpath\Topics\TopicNames;
use MediaWiki\Extension\Footpath\Topics\TopicStore;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.TopicChoicePage' => static fn ( MediaWikiServices $services ) => new ChoicePage(
		$services->getRevisionLookup(),
		$services->getRevisionRenderer(),
		$services->getService( 'Footpath.TopicPublisher' )
	),
	'Footpath.TopicList' => static fn ( MediaWikiServices $services ) => new PlacedList(
		$services->getService( 'Footpath.TopicStore' ),
		$services->getService( 'Footpath.TopicPages' ),
		$services->getService( 'Footpath.EveryReader' )
	),
	'Footpath.TopicMembers' => static fn ( MediaWikiServices $services ) => new MemberStore(
		$services->getConnectionProvider()
	),
	'Footpath.TopicNames' => static fn ( MediaWikiServices $services ) => new TopicNames(
		$services->getConnectionProvider()
	),
	'Footpath.TopicPages' => static fn ( MediaWikiServices $services ) => new PageLookup(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.PageFinder' )
	),
	'Footpath.TopicPublisher' => static fn ( MediaWikiServices $services ) => new Publisher(
		$services->getService( 'Footpath.TopicStore' ),
		$services->getService( 'Footpath.TopicMembers' ),
		$services->getService( 'Footpath.BoxPurger' ),
		$services->getService( 'Footpath.HolderRefresher' )
	),
	'Footpath.TopicStore' => static fn ( MediaWikiServices $services ) => new TopicStore(
		$services->getConnectionProvider()
	),
];
