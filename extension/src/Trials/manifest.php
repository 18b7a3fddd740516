<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Trials\ApiList;
use MediaWiki\Extension\Footpath\Trials\ApiPublish;
use MediaWiki\Extension\Footpath\Trials\ApiReaction;
use MediaWiki\Extension\Footpath\Trials\ApiState;
use MediaWiki\Extension\Footpath\Trials\Curtain;
use MediaWiki\Extension\Footpath\Trials\SpecialTrials;
use MediaWiki\Extension\Footpath\Trials\ViewHandler;
use MediaWiki\ResourceLoader\CodexModule;

return [
	'APIModules' => [
		'footpathtriallist' => [
			'class' => ApiList::class,
			'services' => [
				'Footpath.Settings', 'Footpath.TrialStore', 'Footpath.TrialEnrolment', 'Footpath.RequestLimiter',
				'Footpath.TrialLineups', 'Footpath.Exposures',
			],
		],
		'footpathtrialreaction' => [
			'class' => ApiReaction::class,
			'services' => [ 'Footpath.TrialStore', 'Footpath.TrialEnrolment', 'Footpath.Exposures' ],
		],
		'footpathtrials' => [
			'class' => ApiPublish::class,
			'services' => [ 'Footpath.Tables', 'Footpath.TrialStore', 'Footpath.TrialArms', 'Footpath.Exposures' ],
		],
		'footpathtrialstate' => [
			'class' => ApiState::class,
			'services' => [ 'Footpath.Tables', 'Footpath.TrialStore', 'Footpath.Exposures' ],
		],
	],
	'Hooks' => [
		[
			'class' => ViewHandler::class,
			'services' => [ 'Footpath.Settings', 'Footpath.BoxLookup' ],
			'hooks' => [ 'ArticleViewFooter', 'BeforePageDisplay', 'SkinAfterContent' ],
		],
	],
	'ResourceModules' => [
		'ext.footpath.trials' => [
			'packageFiles' => [
				'trials.js',
				[ 'name' => 'running.json', 'callback' => Curtain::class . '::runningKinds' ],
			],
		],
		'ext.footpath.trials.curtain' => [ 'class' => Curtain::class ],
		'ext.footpath.trials.list' => [
			'class' => CodexModule::class,
			'codexComponents' => [ 'CdxButton' ],
			'codexStyleOnly' => true,
			'packageFiles' => [ 'trials-list.js' ],
			'styles' => 'trials-list.less',
			'dependencies' => [ 'mediawiki.api' ],
			'messages' => [ 'footpath-trials-failed', 'footpath-trials-thanks' ],
		],
		'ext.footpath.trials.page' => [ 'styles' => 'trials-page.less' ],
	],
	'SpecialPages' => [
		'Trials' => [
			'class' => SpecialTrials::class,
			'services' => [
				'Footpath.Settings', 'Footpath.Tables', 'Footpath.TrialStore', 'Footpath.TrialArms',
				'Footpath.TrialQuestionnaire', 'ReadOnlyMode',
			],
		],
	],
];
