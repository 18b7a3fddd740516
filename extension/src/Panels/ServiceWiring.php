<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Panels\AnswerCommand;
use MediaWiki\Extension\Footpath\Panels\BallotStore;
use MediaWiki\Extension\Footpath\Panels\PanelStore;
use MediaWiki\Extension\Footpath\Panels\PanelView;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.Ballots' => static fn ( MediaWikiServices $services ) => new BallotStore(
		$services->getConnectionProvider()
	),
	'Footpath.PanelAnswerCommand' => static fn ( MediaWikiServices $services ) => new AnswerCommand(
		$services->getService( 'Footpath.Ballots' ),
		$services->getPermissionManager(),
		$services->getService( 'Footpath.Owners' )
	),
	'Footpath.PanelStore' => static fn ( MediaWikiServices $services ) => new PanelStore(
		$services->getConnectionProvider()
	),
	'Footpath.PanelView' => static fn ( MediaWikiServices $services ) => new PanelView(
		$services->getService( 'Footpath.PanelStore' ),
		$services->getService( 'Footpath.Ballots' ),
		$services->getService( 'Footpath.PanelAnswerCommand' ),
		$services->getUserIdentityLookup(),
		$services->getLinkRenderer()
	),
];
