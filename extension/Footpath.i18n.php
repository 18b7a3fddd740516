<?php

declare( strict_types=1 );

$magicWords = [];

$magicWords['en'] = [
	'footpath-pin' => [ 0, 'footpath-pin' ],
	'footpath-top' => [ 0, 'footpath-top' ],
	'footpath-veto' => [ 0, 'footpath-veto' ],
	'nofootpath' => [ 0, '__NOFOOTPATH__' ],
];
