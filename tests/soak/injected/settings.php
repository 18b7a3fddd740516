<?php
/**
 * A request happens at the time that its X-Soak-Time header names, so two runs of a script leave the same records.
 */

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording;

use Wikimedia\Timestamp\ConvertibleTimestamp;

/** Stands in for PHP's own within this namespace, which dates the views. */
function microtime(): float {
	return (float)( $_SERVER['HTTP_X_SOAK_TIME'] ?? \microtime( true ) );
}

if ( isset( $_SERVER['HTTP_X_SOAK_TIME'] ) ) {
	ConvertibleTimestamp::setFakeTime( (int)microtime() );
}

wfLoadExtension( 'Echo' );
$wgFootpathFaq = true;
$wgFootpathViewsPerMinute = 1_000_000;
$wgRateLimits = [];
$wgCdnServersNoPurge = [ '127.0.0.1' ];
// So that a page is wholly saved when the wiki answers.
$wgForceDeferredUpdatesPreSend = true;

namespace MediaWiki\Extension\Footpath\Faq\Index;

/** Likewise, so that an answer is news however slow the run. */
function time(): int {
	return (int)wfTimestamp();
}
