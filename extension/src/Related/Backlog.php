<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use JobQueueGroup;
use JobSpecification;

/** Bounds what one request does about other pages, since a hub or a template may concern most of the wiki. */
class Backlog {

	private const BATCH = 1000;

	public function __construct( private readonly JobQueueGroup $jobs ) {
	}

	/**
	 * @param int[] $pageIds
	 * @return int[] Those to deal with now. Jobs of the given type get the rest, as `pageIds`.
	 */
	public function firstBatch( string $jobType, array $pageIds ): array {
		$batches = array_chunk( $pageIds, self::BATCH );
		foreach ( array_slice( $batches, 1 ) as $batch ) {
			$this->jobs->lazyPush( new JobSpecification( $jobType, [ 'pageIds' => $batch ] ) );
		}
		return $batches[0] ?? [];
	}
}
