<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Context\IContextSource;
use StatusValue;

/** A tool with forms. */
interface ActingTool extends Tool {

	/**
	 * Handles a POST whose token, right and sender's blocks have been checked.
	 *
	 * @return StatusValue If good, its value is the query for the page that is shown next
	 */
	public function act( IContextSource $context ): StatusValue;
}
