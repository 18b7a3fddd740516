<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Topics\TopicNames;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.TopicNames' => static fn ( MediaWikiServices $services ) => new TopicNames(
		$services->getConnectionProvider()
	),
];
