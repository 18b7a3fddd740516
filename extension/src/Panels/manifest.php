<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Panels\ApiPanel;
use MediaWiki\Extension\Footpath\Panels\ApiPanelState;
use MediaWiki\Extension\Footpath\Panels\ChangeHandler;
use MediaWiki\Extension\Footpath\Panels\SpecialAnswerPanel;
use MediaWiki\Extension\Footpath\Panels\ViewHandler;
use MediaWiki\Extension\Footpath\Panels\WikitextHandler;
use MediaWiki\ResourceLoader\CodexModule;

return [
	'APIModules' => [
		'footpathpanel' => [
			'class' => ApiPanel::class,
			'services' => [ 'Footpath.Tables', 'Footpath.PanelStore', 'Footpath.BoxPurger' ],
		],
		'footpathpanelstate' => [
			'class' => ApiPanelState::class,
			'services' => [ 'Footpath.Tables', 'Footpath.PanelStore', 'Footpath.Ballots', 'DatabaseBlockStore' ],
		],
	],
	'Hooks' => [
		[ 'class' => WikitextHandler::class, 'hooks' => [ 'ParserFirstCallInit' ] ],
		[
			'class' => ChangeHandler::class,
			'services' => [ 'Footpath.Tables', 'Footpath.Ballots' ],
			'hooks' => [ 'BlockIpComplete', 'LinksUpdateComplete', 'UnblockUserComplete' ],
		],
		[
			'class' => ViewHandler::class,
			'services' => [ 'Footpath.Tables' ],
			'hooks' => [ 'OutputPageBeforeHTML', 'OutputPageParserOutput' ],
		],
	],
	'ResourceModules' => [
		'ext.footpath.panels' => [
			'class' => CodexModule::class,
			'codexStyleOnly' => true,
			'codexComponents' => [ 'CdxButton', 'CdxCheckbox', 'CdxRadio' ],
			'styles' => 'panels.less',
		],
	],
	'SpecialPages' => [
		'AnswerPanel' => [
			'class' => SpecialAnswerPanel::class,
			'services' => [
				'Footpath.Tables', 'Footpath.VisibilityFilter', 'ParserOutputAccess', 'Footpath.PanelAnswerCommand',
				'Footpath.Ballots',
			],
		],
	],
];
