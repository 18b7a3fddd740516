<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Archive\ApiBatch;

return [
	'APIModules' => [
		'footpathimport' => [ 'class' => ApiBatch::class, 'services' => [ 'Footpath.Tables', 'Footpath.ImportSteps' ] ],
		'footpathunimport' => [
			'class' => ApiBatch::class,
			'services' => [ 'Footpath.Tables', 'Footpath.RemovalSteps' ],
		],
	],
];
