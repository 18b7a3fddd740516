<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording;

use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Settings;
use Wikimedia\ObjectCache\BagOStuff;

/** Puts views in the outbox, within the limit on each reader. */
class ViewRecorder {

	public function __construct(
		private readonly Settings $settings,
		private readonly Outbox $outbox,
		private readonly SourceHasher $sources,
		private readonly RefusalTally $tally,
		private readonly BagOStuff $counters
	) {
	}

	/** @param View[] $views */
	public function recordMember( int $member, array $views ): ?Refusal {
		return $this->record( $member, '', $views );
	}

	/** @param View[] $views */
	public function recordAnonymous( string $address, array $views ): ?Refusal {
		return $this->record( 0, $this->sources->hash( $address ), $views );
	}

	/** @param View[] $views */
	private function record( int $member, string $source, array $views ): ?Refusal {
		// MediaWiki's own rate limiter would put the address in cache keys and logs.
		$counter = $this->counters->makeKey( 'footpath-rate', $member, $source, intdiv( time(), 60 ) );
		$thisMinute = $this->counters->incrWithInit( $counter, 120, count( $views ), count( $views ) );
		if ( $thisMinute > $this->settings->viewsPerMinute ) {
			$this->tally->add( Refusal::Rate, count( $views ) );
			return Refusal::Rate;
		}
		$this->outbox->addViews( $member, $source, array_map( 'get_object_vars', $views ) );
		return null;
	}
}
