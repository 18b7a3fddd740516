<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Visibility;

use MediaWiki\Title\Title;

/** A page that has passed the visibility filter for one reader. */
class NamedPage {

	public function __construct( public readonly Title $title, public readonly string $description ) {
	}
}
