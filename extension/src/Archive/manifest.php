<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Archive\ApiImport;
use MediaWiki\Extension\Footpath\Archive\ApiUnimport;

return [
	'APIModules' => [
		'footpathimport' => [
			'class' => ApiImport::class,
			'services' => [
				'Footpath.Tables', 'Footpath.Ledger', 'Footpath.ImportRuns', 'Footpath.ImportedPeople',
				'Footpath.ImportPlanner', 'Footpath.Importer', 'Footpath.ImportedSolutions', 'Footpath.ImportWriter',
			],
		],
		'footpathunimport' => [
			'class' => ApiUnimport::class,
			'services' => [
				'Footpath.Tables', 'Footpath.Ledger', 'Footpath.ImportRuns', 'Footpath.ImportedPeople',
				'Footpath.ImportRemover', 'Footpath.ImportWriter', 'Footpath.ImportHistory', 'Footpath.ImportRenamer',
			],
		],
	],
];
