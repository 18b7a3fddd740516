<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Scores\PageChangeHandler;
use MediaWiki\Extension\Footpath\Topics\ApiTopics;
use MediaWiki\Extension\Footpath\Topics\ApiTopicState;
use MediaWiki\Extension\Footpath\Topics\ChoiceChangeHandler;
use MediaWiki\Extension\Footpath\Topics\SpecialTopics;
use MediaWiki\Extension\Footpath\Topics\WikitextHandler;

return [
	'APIModules' => [
		'footpathtopics' => [
			'class' => ApiTopics::class,
			'services' => [
				'Footpath.Tables', 'Footpath.TopicPublisher', 'Footpath.TopicChoicePage', 'Footpath.StatusStore',
			],
		],
		'footpathtopicstate' => [
			'class' => ApiTopicState::class,
			'services' => [
				'Footpath.Tables', 'Footpath.TopicStore', 'Footpath.TopicMembers', 'Footpath.TopicPages',
				'Footpath.EveryReader', 'Footpath.StatusStore',
			],
		],
	],
	'Hooks' => [
		[
			'class' => WikitextHandler::class,
			'services' => [ 'Footpath.Tables' ],
			'hooks' => [ 'ParserFirstCallInit' ],
		],
		[
			'class' => ChoiceChangeHandler::class,
			'services' => [ 'Footpath.Tables' ],
			'hooks' => [ 'LinksUpdateComplete', 'PageDeleteComplete', 'PageMoveComplete', 'PageSaveComplete' ],
		],
		[
			'class' => PageChangeHandler::class,
			'services' => [
				'Footpath.Tables', 'Footpath.TopicPublisher', 'Footpath.PageSetLookup', 'Footpath.EveryReader',
				'PageStore',
			],
			'hooks' => [
				'ArticleMergeComplete', 'ArticleProtectComplete', 'BlockIpComplete', 'PageDeleteComplete',
				'PageMoveComplete', 'PageSaveComplete', 'PageUndeleteComplete',
			],
		],
	],
	'ResourceModules' => [
		'ext.footpath.topics' => [ 'styles' => 'topics.less' ],
	],
	'SpecialPages' => [
		'Topics' => [
			'class' => SpecialTopics::class,
			'services' => [
				'Footpath.Tables', 'Footpath.TopicStore', 'Footpath.TopicPages', 'Footpath.TopicChoicePage',
				'LinkBatchFactory',
			],
		],
	],
];
