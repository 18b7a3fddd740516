<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Title\Title;

/** A page that has passed the visibility filter, with its figures. */
class RankedPage {

	public function __construct( public readonly Title $title, public readonly Figures $figures ) {
	}
}
