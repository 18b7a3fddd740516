<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Service;

/** What every question to the query service says about its reader. */
class Profile {

	public const MAX_STATEMENTS = 1000;
	/** The level of a page that the member removed, until the sidecar has dropped its views. */
	public const REMOVED = 0;

	/**
	 * @param int $member Whose stored views the service may read, or 0
	 * @param array<int,int> $levels The member's own statements, by page
	 * @param float $erasedAt When the member last erased their history, or 0
	 */
	public function __construct(
		public readonly int $member = 0,
		public readonly array $levels = [],
		public readonly float $erasedAt = 0
	) {
	}

	public function hasRemoved( int $pageId ): bool {
		return ( $this->levels[$pageId] ?? null ) === self::REMOVED;
	}

	public function fields(): array {
		$interests = [];
		foreach ( array_slice( $this->levels, 0, self::MAX_STATEMENTS, true ) as $pageId => $level ) {
			$interests[] = [ 'page' => $pageId, 'level' => $level ];
		}
		return [ 'member' => $this->member, 'interests' => $interests ];
	}
}
