<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Explore\ApiExplore;
use MediaWiki\Extension\Footpath\Explore\Research\SpecialResearch;
use MediaWiki\Extension\Footpath\Explore\SpecialExplore;
use MediaWiki\Extension\Footpath\Explore\ToolboxHandler;
use MediaWiki\ResourceLoader\CodexModule;

return [
	'APIModules' => [
		'footpathexplore' => [
			'class' => ApiExplore::class,
			'services' => [ 'Footpath.Tables', 'Footpath.SearchScreen', 'Footpath.Explorer' ],
		],
	],
	'Hooks' => [
		[
			'class' => ToolboxHandler::class,
			'services' => [ 'Footpath.Settings' ],
			'hooks' => [ 'SidebarBeforeOutput' ],
		],
	],
	'ResourceModules' => [
		'ext.footpath.explore' => [
			'packageFiles' => [ 'explore.js' ],
			'messages' => [ 'footpath-explore-offline', 'percent' ],
			'dependencies' => [ 'mediawiki.language', 'mediawiki.util' ],
		],
		'ext.footpath.explore.styles' => [
			'class' => CodexModule::class,
			'codexStyleOnly' => true,
			'codexComponents' => [ 'CdxButton', 'CdxTextArea' ],
			'styles' => [ 'explore.less', 'explore-results.less', 'explore-research.less' ],
		],
	],
	'SpecialPages' => [
		'Explore' => [
			'class' => SpecialExplore::class,
			'services' => [ 'Footpath.Tables', 'Footpath.SearchScreen', 'Footpath.Explorer', 'Footpath.Library' ],
		],
		'Research' => [
			'class' => SpecialResearch::class,
			'services' => [
				'Footpath.Tables',
				'Footpath.Library',
				'Footpath.ResearchCommand',
				'Footpath.SearchScreen',
				'UserFactory',
			],
		],
	],
];
