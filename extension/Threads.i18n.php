<?php

declare( strict_types=1 );

$magicWords = [];

$magicWords['en'] = [
	'footpath-about' => [ 0, 'footpath-about' ],
];

$specialPageAliases = [];

$specialPageAliases['en'] = [
	'ClaimPseudonym' => [ 'ClaimPseudonym' ],
	'Comment' => [ 'Comment' ],
	'EditAsPseudonym' => [ 'EditAsPseudonym' ],
	'MyPseudonyms' => [ 'MyPseudonyms' ],
	'PromoteComment' => [ 'PromoteComment' ],
	'Reply' => [ 'Reply' ],
	'UnmaskPseudonym' => [ 'UnmaskPseudonym' ],
];
