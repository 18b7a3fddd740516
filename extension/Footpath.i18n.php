<?php

declare( strict_types=1 );

$magicWords = [];
$specialPageAliases = [];

$magicWords['en'] = [
	'footpath-pin' => [ 0, 'footpath-pin' ],
	'footpath-top' => [ 0, 'footpath-top' ],
	'footpath-veto' => [ 0, 'footpath-veto' ],
	'nofootpath' => [ 0, '__NOFOOTPATH__' ],
];

$specialPageAliases['en'] = [
	'EraseInterests' => [ 'EraseInterests' ],
	'Footpath' => [ 'Footpath' ],
	'FootpathUnsubscribe' => [ 'FootpathUnsubscribe' ],
	'MyImpact' => [ 'MyImpact' ],
	'MyInterests' => [ 'MyInterests' ],
	'PageScores' => [ 'PageScores' ],
	'RatePage' => [ 'RatePage' ],
];
