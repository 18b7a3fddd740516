<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;

/** Pages and revisions, loaded together, that give up a title only through the visibility filter. */
class PageSet {

	/**
	 * @param array<int,Title> $titles By page id
	 * @param array<int,int> $revisions The page of each revision whose text and author are in plain view
	 */
	public function __construct(
		private readonly VisibilityFilter $filter,
		private readonly array $titles,
		private readonly array $revisions
	) {
	}

	public function title( Authority $reader, int $pageId ): ?Title {
		$title = $this->titles[$pageId] ?? null;
		return $title && $this->filter->mayOffer( $reader, $title ) ? $title : null;
	}

	public function shows( int $pageId, int $revisionId ): bool {
		return ( $this->revisions[$revisionId] ?? null ) === $pageId;
	}
}
