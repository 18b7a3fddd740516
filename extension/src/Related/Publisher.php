<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Permissions\Authority;

/** Stores what the sidecar publishes, and purges only the pages whose cached box it changes. */
class Publisher {

	private const BATCH = 500;

	/** @param Authority $anonymous The only reader whose pages are in shared caches */
	public function __construct(
		private readonly ListStore $store,
		private readonly ListLookup $lists,
		private readonly ChoiceIndex $choices,
		private readonly BoxComposer $composer,
		private readonly BoxLookup $boxes,
		private readonly BoxPurger $purger,
		private readonly Authority $anonymous
	) {
	}

	/**
	 * Pages that no longer exist are passed over.
	 *
	 * @param Publication[] $publications
	 * @return int How many pages were purged
	 */
	public function publish( array $publications ): int {
		$new = array_column( $publications, null, 'pageId' );
		$old = $this->store->held( array_keys( $new ) );
		$new = array_filter( $new, static fn ( Publication $p ) => isset( $old[$p->pageId] ) );
		$relisted = array_filter( $new, static fn ( Publication $p ) => $p->entries !== $old[$p->pageId]->entries );
		$redescribed = array_filter( $new, static fn ( Publication $p ) => self::redescribes( $old[$p->pageId], $p ) );

		$before = $this->cachedBoxes( array_keys( $relisted ) );
		$this->store->saveDescriptions( $new );
		$this->store->saveEntries( $relisted );

		$touched = array_values( array_unique( [
			...array_keys( $relisted ),
			...$this->store->pagesListing( array_keys( $redescribed ) ),
			...$this->choices->pagesChoosing( array_keys( $redescribed ) ),
		] ) );
		// A member's box may be longer than the cached one, so browsers are told of every change.
		$this->store->markChanged( $touched );

		$stale = [];
		foreach ( array_chunk( $touched, self::BATCH ) as $batch ) {
			// Telling what pins and vetoes make of a list would take the page's parser output.
			$stale += array_flip( $this->choices->pagesWithChoices( $batch ) );
			foreach ( $this->cachedBoxes( $batch ) as $pageId => $box ) {
				if ( $box !== ( $before[$pageId] ?? $box ) || array_intersect_key( $box, $redescribed ) ) {
					$stale[$pageId] = true;
				}
			}
		}
		$this->purger->purge( array_keys( $stale ) );
		return count( $stale );
	}

	/** The same sentence for a newer revision is a change too, as it was hidden in between. */
	private static function redescribes( Publication $old, Publication $new ): bool {
		return $old->description !== $new->description
			|| ( $new->description !== '' && $old->revision !== $new->revision );
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,array<int,Reason>> For each page, the pages in its box
	 */
	private function cachedBoxes( array $pageIds ): array {
		$length = $this->boxes->lengthFor( $this->anonymous );
		$boxes = [];
		foreach ( $this->lists->latest( $pageIds ) as $pageId => $list ) {
			$entries = $this->composer->compose( $this->anonymous, $pageId, $list, new Choices(), $length );
			$boxes[$pageId] = array_column( $entries, 'reason', 'pageId' );
		}
		return $boxes;
	}
}
