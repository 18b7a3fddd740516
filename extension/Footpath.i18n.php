<?php

declare( strict_types=1 );

$magicWords = [];
$specialPageAliases = [];

$magicWords['en'] = [
	'footpath-pin' => [ 0, 'footpath-pin' ],
	'footpath-veto' => [ 0, 'footpath-veto' ],
	'nofootpath' => [ 0, '__NOFOOTPATH__' ],
];

$specialPageAliases['en'] = [
	'Footpath' => [ 'Footpath' ],
];
