<?php

declare( strict_types=1 );

$specialPageAliases = [];

$specialPageAliases['en'] = [
	'Answer' => [ 'Answer' ],
	'AnswerPanel' => [ 'AnswerPanel' ],
	'AskQuestion' => [ 'AskQuestion' ],
	'ClaimPseudonym' => [ 'ClaimPseudonym' ],
	'Comment' => [ 'Comment' ],
	'EditAsPseudonym' => [ 'EditAsPseudonym' ],
	'EraseInterests' => [ 'EraseInterests' ],
	'Explore' => [ 'Explore' ],
	'FAQ' => [ 'FAQ' ],
	'FilePages' => [ 'FilePages' ],
	'Footpath' => [ 'Footpath' ],
	'FootpathUnsubscribe' => [ 'FootpathUnsubscribe' ],
	'MaintainFAQ' => [ 'MaintainFAQ' ],
	'MarkAnswer' => [ 'MarkAnswer' ],
	'MyImpact' => [ 'MyImpact' ],
	'MyInterests' => [ 'MyInterests' ],
	'MyPseudonyms' => [ 'MyPseudonyms' ],
	'PageScores' => [ 'PageScores' ],
	'PromoteComment' => [ 'PromoteComment' ],
	'RatePage' => [ 'RatePage' ],
	'RateQuestion' => [ 'RateQuestion' ],
	'Reply' => [ 'Reply' ],
	'Research' => [ 'Research' ],
	'Topics' => [ 'Topics' ],
	'Trials' => [ 'Trials' ],
	'UnmaskPseudonym' => [ 'UnmaskPseudonym' ],
];
