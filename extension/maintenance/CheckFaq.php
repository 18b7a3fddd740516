<?php

declare( strict_types=1 );

use MediaWiki\Context\RequestContext;
use MediaWiki\Maintenance\Maintenance;

/** Run this through MediaWiki's maintenance/run.php. */
class FootpathCheckFaq extends Maintenance {

	public function __construct() {
		parent::__construct();
		$this->addDescription( "Lists what keeps Footpath's FAQ off, or would. It changes nothing." );
		$this->requireExtension( 'Footpath' );
	}

	public function execute(): bool {
		$words = RequestContext::getMain();
		$clashes = $this->getServiceContainer()->getService( 'Footpath.Namespaces' )->clashes();
		$this->output( $words->msg( $clashes ? 'footpath-clash-heading' : 'footpath-clash-none' )->text() . "\n" );
		foreach ( $clashes as $clash ) {
			$this->output( "* {$clash->describe( $words )}\n" );
		}
		return !$clashes;
	}
}

return FootpathCheckFaq::class;
