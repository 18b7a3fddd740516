<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\User\UserIdentity;

class Pseudonym {

	public function __construct(
		public readonly UserIdentity $account,
		public readonly int $created,
		public readonly bool $claimed,
		public readonly int $edits = 0
	) {
	}
}
