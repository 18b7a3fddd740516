<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

/** What an editor does with a suggestion. The values name the form's buttons. */
enum Decision: string {
	case Accept = 'accept';
	case Reject = 'reject';
	case Undo = 'undo';
}
