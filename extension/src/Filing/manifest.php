<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Filing\ApiFile;
use MediaWiki\Extension\Footpath\Filing\ApiFilings;
use MediaWiki\Extension\Footpath\Filing\ChangeHandler;
use MediaWiki\Extension\Footpath\Filing\SpecialFilePages;
use MediaWiki\Extension\Footpath\Filing\ViewHandler;
use MediaWiki\ResourceLoader\CodexModule;

return [
	'APIModules' => [
		'footpathfile' => [
			'class' => ApiFile::class,
			'services' => [ 'Footpath.Tables', 'Footpath.FilingCommand', 'Footpath.Suggestions', 'LinkRenderer' ],
		],
		'footpathfilings' => [
			'class' => ApiFilings::class,
			'services' => [ 'Footpath.Tables', 'Footpath.Suggestions' ],
		],
	],
	'Hooks' => [
		[
			'class' => ViewHandler::class,
			'services' => [ 'Footpath.Settings', 'Footpath.Tables', 'UserOptionsLookup' ],
			'hooks' => [
				'ArticleViewFooter', 'BeforePageDisplay', 'GetPreferences', 'OutputPageCheckLastModified',
				'SkinAfterContent',
			],
		],
		[
			'class' => ChangeHandler::class,
			'services' => [ 'Footpath.Tables', 'Footpath.Suggestions', 'Footpath.Refusals' ],
			'hooks' => [ 'LinksUpdateComplete', 'PageDeleteComplete' ],
		],
	],
	'ResourceModules' => [
		'ext.footpath.filing' => [ 'packageFiles' => [ 'filing.js' ], 'dependencies' => [ 'mediawiki.api' ] ],
		'ext.footpath.filing.styles' => [
			'class' => CodexModule::class,
			'codexStyleOnly' => true,
			'codexComponents' => [ 'CdxButton' ],
			'styles' => 'filing.less',
		],
	],
	'SpecialPages' => [
		'FilePages' => [
			'class' => SpecialFilePages::class,
			'services' => [
				'Footpath.Tables', 'Footpath.Suggestions', 'Footpath.Refusals', 'Footpath.FilingCommand',
				'Footpath.PageFinder',
			],
		],
	],
];
