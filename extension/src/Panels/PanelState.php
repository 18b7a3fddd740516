<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

/** A panel's result, and how far it is behind the answers. */
class PanelState {

	/**
	 * @param int $seen The latest version of the answers that the sidecar has seen
	 * @param int $awaited How many more members have to answer before the latest answers are in the result
	 */
	public function __construct(
		public readonly Result $result = new Result(),
		public readonly int $seen = 0,
		public readonly int $awaited = 0
	) {
	}
}
