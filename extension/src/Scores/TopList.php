<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\Visibility\EveryReader;
use MediaWiki\Page\PageReference;

/** The best pages among those that every reader may read, since one rendering is cached for all. */
class TopList {

	public const MAX_LENGTH = 25;

	public function __construct( private readonly PageRanking $ranking, private readonly EveryReader $everyReader ) {
	}

	/**
	 * @param ?PageReference $holder The page that will show them
	 * @return RankedPage[]
	 */
	public function by( Measure $measure, int $length = self::MAX_LENGTH, ?PageReference $holder = null ): array {
		$reader = $holder ? $this->everyReader->of( $holder ) : $this->everyReader->authority();
		return $this->ranking->by( $measure, $reader, new Paging( $length ), latest: true )->items;
	}
}
