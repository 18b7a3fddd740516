<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use Exception;

class SyntaxError extends Exception {

	/** @param string $problem The end of a message's key `footpath-panel-error-…` */
	public function __construct(
		public readonly string $problem,
		public readonly string $source = '',
		public readonly int $limit = 0
	) {
		parent::__construct( $problem );
	}
}
