<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording;

/** Why views were turned away. Each has a message `footpath-discounted-<value>`. */
enum Refusal: string {
	case Account = 'account';
	case Bot = 'bot';
	case Crawler = 'crawler';
	case CrossSite = 'crosssite';
	case Invalid = 'invalid';
	case OptedOut = 'optedout';
	case Overflow = 'overflow';
	case Rate = 'rate';
}
