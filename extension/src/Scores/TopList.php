<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\Visibility\EveryReader;

/** The best pages among those that every reader may read, since one rendering is cached for all. */
class TopList {

	public const MAX_LENGTH = 25;

	public function __construct( private readonly PageRanking $ranking, private readonly EveryReader $everyReader ) {
	}

	/** @return RankedPage[] */
	public function by( Measure $measure, int $length = self::MAX_LENGTH, bool $latest = false ): array {
		return $this->ranking->by( $measure, $this->everyReader->authority(), new Paging( $length ), $latest )->items;
	}
}
