<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Spider\ApiSpider;

return [
	'APIModules' => [
		'footpathspider' => [ 'class' => ApiSpider::class, 'services' => [ 'Footpath.Tables', 'RevisionLookup' ] ],
	],
];
