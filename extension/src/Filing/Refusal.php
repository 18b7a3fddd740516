<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Title\Title;

/** An editor's rejection of a category for a page. */
class Refusal {

	/** @param ?string $editor Null if the name is hidden */
	public function __construct(
		public readonly Title $page,
		public readonly string $category,
		public readonly ?string $editor,
		public readonly int $time
	) {
	}
}
