<?php

declare( strict_types=1 );

$magicWords = [];

$magicWords['en'] = [
	'footpath-about' => [ 0, 'footpath-about' ],
	'footpath-answers' => [ 0, 'footpath-answers' ],
	'footpath-elaborates' => [ 0, 'footpath-elaborates' ],
	'footpath-faq' => [ 0, 'footpath-faq' ],
	'footpath-pin' => [ 0, 'footpath-pin' ],
	'footpath-rebuts' => [ 0, 'footpath-rebuts' ],
	'footpath-retracted' => [ 0, 'footpath-retracted' ],
	'footpath-solved' => [ 0, 'footpath-solved' ],
	'footpath-source' => [ 0, 'footpath-source' ],
	'footpath-top' => [ 0, 'footpath-top' ],
	'footpath-topic' => [ 0, 'footpath-topic' ],
	'footpath-topic-hide' => [ 0, 'footpath-topic-hide' ],
	'footpath-topic-name' => [ 0, 'footpath-topic-name' ],
	'footpath-veto' => [ 0, 'footpath-veto' ],
	'nofootpath' => [ 0, '__NOFOOTPATH__' ],
	'retiredquestion' => [ 1, '__RETIREDQUESTION__' ],
];
