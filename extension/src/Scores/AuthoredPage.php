<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Title\Title;

/** A ranked page as one of its authors sees it. */
class AuthoredPage extends RankedPage {

	public function __construct(
		Title $title,
		Figures $figures,
		public readonly float $share,
		public readonly Details $details
	) {
		parent::__construct( $title, $figures );
	}
}
