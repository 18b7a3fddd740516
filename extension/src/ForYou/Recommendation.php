<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\ForYou;

use MediaWiki\Extension\Footpath\Visibility\NamedPage;
use MediaWiki\Title\Title;

/** A page in "For you". */
class Recommendation {

	/**
	 * @param bool $personal False for one of the pages for newcomers
	 * @param Title|null $because The page that led to it, if the reader may be told
	 * @param bool $stated Whether they rated that page or set their interest in it, perhaps without reading it
	 */
	public function __construct(
		public readonly NamedPage $page,
		public readonly bool $personal,
		public readonly ?Title $because,
		public readonly bool $stated
	) {
	}
}
