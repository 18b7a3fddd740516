<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\Related\HolderRefresher;
use MediaWiki\Extension\Footpath\Related\PageListener;
use Wikimedia\Rdbms\IConnectionProvider;

/** Has the pages that hold a top list rendered again when it changes. */
class TopListInvalidator implements PageListener {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly TopList $lists,
		private readonly ScoreStore $scores,
		private readonly HolderRefresher $refresher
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

	/** @inheritDoc */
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
		$used = $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( 'pp_propname' )
			->distinct()
			->from( 'page_props' )
			->where( [ 'pp_propname' => self::properties( Measure::cases() ) ] )
			->caller( __METHOD__ )->fetchFieldValues();
		return array_filter(
			Measure::cases(), static fn ( Measure $measure ) => in_array( $measure->property(), $used, true )
		);
	}

	/** @param Measure[] $measures */
	private function refresh( array $measures ): int {
		return $this->refresher->refresh( self::properties( $measures ) );
	}

	/**
	 * @param Measure[] $measures
	 * @return string[]
	 */
	private static function properties( array $measures ): array {
		return array_map( static fn ( Measure $measure ) => $measure->property(), $measures );
	}
}
