<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use Job;

class WithdrawalJob extends Job {

	public const NAME = 'footpathWithdraw';

	public function __construct( array $params, private readonly BoxInvalidator $boxes ) {
		parent::__construct( self::NAME, $params );
	}

	public function run(): bool {
		$this->boxes->withdrawDescriptions( $this->params['pageIds'] );
		return true;
	}
}
