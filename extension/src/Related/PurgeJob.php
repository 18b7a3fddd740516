<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use Job;

class PurgeJob extends Job {

	public const NAME = 'footpathPurge';

	public function __construct( array $params, private readonly BoxPurger $purger ) {
		parent::__construct( self::NAME, $params );
	}

	public function run(): bool {
		$this->purger->refresh( $this->params['pageIds'] );
		return true;
	}
}
