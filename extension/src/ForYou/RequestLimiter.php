<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\ForYou;

use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Request\WebRequest;
use MediaWiki\User\User;
use Wikimedia\ObjectCache\BagOStuff;

/** Limits each reader's requests for recommendations. MediaWiki's limiter would put addresses in keys and logs. */
class RequestLimiter {

	public function __construct(
		private readonly Settings $settings,
		private readonly BagOStuff $counters,
		private readonly string $wikiSecret
	) {
	}

	public function admits( User $reader, WebRequest $request ): bool {
		$minute = intdiv( time(), 60 );
		$who = $reader->isNamed() ? $reader->getId() : 'network-' . $this->bucket( $request->getIP(), $minute );
		$count = $this->counters->incrWithInit( $this->counters->makeKey( 'footpath-foryou', $who, $minute ), 120 );
		return $count <= $this->settings->forYouPerMinute;
	}

	/** Each of the 65,536 buckets stands for too many addresses to be traced, and they are dealt anew each minute. */
	private function bucket( string $address, int $minute ): string {
		$network = substr( (string)inet_pton( $address ), 0, 8 );
		return substr( hash_hmac( 'sha256', $network, "$minute/$this->wikiSecret" ), 0, 4 );
	}
}
