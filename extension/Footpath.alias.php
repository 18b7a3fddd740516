<?php

declare( strict_types=1 );

$specialPageAliases = [];

$specialPageAliases['en'] = [
	'EraseInterests' => [ 'EraseInterests' ],
	'MyInterests' => [ 'MyInterests' ],
	'RatePage' => [ 'RatePage' ],
];
