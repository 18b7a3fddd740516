<?php

declare( strict_types=1 );

$specialPageAliases = [];

$specialPageAliases['en'] = [
	'FAQ' => [ 'FAQ' ],
	'MaintainFAQ' => [ 'MaintainFAQ' ],
	'RateQuestion' => [ 'RateQuestion' ],
];

$magicWords = [];

$magicWords['en'] = [
	'footpath-faq' => [ 0, 'footpath-faq' ],
	'retiredquestion' => [ 1, '__RETIREDQUESTION__' ],
];
