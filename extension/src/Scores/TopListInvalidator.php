<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use JobQueueGroup;
use JobSpecification;
use MediaWiki\Extension\Footpath\Related\BoxPurger;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Has the pages that hold a top list rendered again when it changes. */
class TopListInvalidator {

	private const BATCH = 300;

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly TopList $lists,
		private readonly ScoreStore $scores,
		private readonly BoxPurger $purger,
		private readonly JobQueueGroup $jobs
	) {
	}

	/**
	 * Runs a change to the scores, and refreshes only the lists that it altered.
	 *
	 * @return int The number of pages refreshed
	 */
	public function around( callable $change ): int {
		$measures = $this->measuresInUse();
		$before = array_map( $this->contents( ... ), $measures );
		$change();
		return $this->refresh( array_filter(
			$measures,
			fn ( Measure $measure, int $index ) => $this->contents( $measure ) !== $before[$index],
			ARRAY_FILTER_USE_BOTH
		) );
	}

	/** @param int[] $pageIds Pages whose title or visibility may have changed */
	public function pagesChanged( array $pageIds ): void {
		if ( $this->scores->hasAny( $pageIds ) ) {
			$this->refresh( Measure::cases() );
		}
	}

	private function contents( Measure $measure ): array {
		return array_map(
			static fn ( RankedPage $page ) => [ $page->title->getId(), $page->figures->of( $measure ) ],
			$this->lists->by( $measure )
		);
	}

	/** @return Measure[] */
	private function measuresInUse(): array {
		$used = $this->holders( Measure::cases() )->select( 'pp_propname' )->caller( __METHOD__ )->fetchFieldValues();
		return array_filter(
			Measure::cases(), static fn ( Measure $measure ) => in_array( $measure->property(), $used, true )
		);
	}

	/** @param Measure[] $measures */
	private function refresh( array $measures ): int {
		if ( !$measures ) {
			return 0;
		}
		$rows = $this->holders( $measures )
			->select( [ 'page_id', 'page_namespace', 'page_title' ] )
			->join( 'page', null, 'page_id = pp_page' )
			->caller( __METHOD__ )->fetchResultSet();
		$pages = [];
		foreach ( $rows as $row ) {
			$pages[$row->page_id] = [ (int)$row->page_namespace, $row->page_title ];
		}
		foreach ( array_chunk( $pages, self::BATCH, true ) as $index => $batch ) {
			if ( $index === 0 ) {
				$this->touch( array_keys( $batch ) );
			} else {
				$this->jobs->lazyPush(
					new JobSpecification( 'htmlCacheUpdate', [ 'pages' => $batch ], [], Title::newMainPage() )
				);
			}
		}
		return count( $pages );
	}

	/** @param int[] $pageIds */
	private function touch( array $pageIds ): void {
		$db = $this->databases->getPrimaryDatabase();
		$db->newUpdateQueryBuilder()
			->update( 'page' )
			// Caches compare whole seconds, and would keep what was rendered earlier in this one.
			->set( [ 'page_touched' => $db->timestamp( time() + 1 ) ] )
			->where( [ 'page_id' => $pageIds ] )
			->caller( __METHOD__ )->execute();
		$this->purger->purge( $pageIds );
	}

	/** @param Measure[] $measures */
	private function holders( array $measures ): SelectQueryBuilder {
		$properties = array_map( static fn ( Measure $measure ) => $measure->property(), array_values( $measures ) );
		return $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->distinct()
			->from( 'page_props' )
			->where( [ 'pp_propname' => $properties ] );
	}
}
