<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Scores\Paging;

/** One tab of Special:MaintainFAQ. */
interface Tool {

	public function html( ListRenderer $view, Paging $paging ): string;
}
