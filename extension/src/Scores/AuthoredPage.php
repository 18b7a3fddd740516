<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Title\Title;

/** A ranked page as one of its authors sees it. */
class AuthoredPage extends RankedPage {

	/** @param int[] $accounts The author's own and their pseudonyms */
	public function __construct(
		Title $title,
		Figures $figures,
		public readonly float $share,
		public readonly Details $details,
		private readonly array $accounts
	) {
		parent::__construct( $title, $figures );
	}

	/** @return Edit[] */
	public function ownEdits(): array {
		return $this->details->editsBy( ...$this->accounts );
	}
}
