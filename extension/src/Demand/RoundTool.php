<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use ManualLogEntry;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\SpecialPage\SpecialPage;
use StatusValue;

/** Opens a rating round, in which earlier ratings count less until they are confirmed. */
class RoundTool implements ActingTool {

	public function __construct( private readonly RoundStore $rounds, private readonly DemandEvents $events ) {
	}

	public function html( ListRenderer $view, Paging $paging ): string {
		$context = $view->context;
		$start = $this->rounds->start();
		$state = $start
			? $context->msg( 'footpath-demand-round-since' )->dateTimeParams( wfTimestamp( TS_MW, $start ) )
			: $context->msg( 'footpath-demand-round-first' );
		return $state->parseAsBlock() . $view->form(
			[ 'previous' => $start ],
			$view->field( 'reason', '', 'footpath-demand-reason', 'footpath-demand-round-open' )
		);
	}

	public function act( IContextSource $context ): StatusValue {
		// A form sent twice, or by two maintainers, opens one round.
		if ( $context->getRequest()->getInt( 'previous' ) !== $this->rounds->start( latest: true ) ) {
			return StatusValue::newFatal( 'footpath-demand-round-stale' );
		}
		$start = time();
		$this->rounds->open( $start );
		$this->events->addRound( $start );
		$entry = new ManualLogEntry( 'footpath', 'round' );
		$entry->setPerformer( $context->getUser() );
		$entry->setTarget( SpecialPage::getTitleFor( 'FAQ' ) );
		$entry->setComment( $context->getRequest()->getText( 'reason' ) );
		$entry->insert();
		return StatusValue::newGood( [ 'done' => 1 ] );
	}
}
