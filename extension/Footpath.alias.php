<?php

declare( strict_types=1 );

$specialPageAliases = [];

$specialPageAliases['en'] = [
	'EraseInterests' => [ 'EraseInterests' ],
	'Footpath' => [ 'Footpath' ],
	'FootpathUnsubscribe' => [ 'FootpathUnsubscribe' ],
	'MyImpact' => [ 'MyImpact' ],
	'MyInterests' => [ 'MyInterests' ],
	'PageScores' => [ 'PageScores' ],
	'RatePage' => [ 'RatePage' ],
];
