<?php

declare( strict_types=1 );

$specialPageAliases = [];

$specialPageAliases['en'] = [
	'Answer' => [ 'Answer' ],
	'Ask' => [ 'Ask' ],
	'EraseInterests' => [ 'EraseInterests' ],
	'Footpath' => [ 'Footpath' ],
	'FootpathUnsubscribe' => [ 'FootpathUnsubscribe' ],
	'MarkAnswer' => [ 'MarkAnswer' ],
	'MyImpact' => [ 'MyImpact' ],
	'MyInterests' => [ 'MyInterests' ],
	'PageScores' => [ 'PageScores' ],
	'RatePage' => [ 'RatePage' ],
];
