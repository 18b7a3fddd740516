<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\ForYou;

use MediaWiki\Extension\Footpath\Related\ChoiceIndex;
use MediaWiki\Extension\Footpath\Related\ChoiceResolver;
use MediaWiki\Extension\Footpath\Service\Profile;
use MediaWiki\Extension\Footpath\Service\QueryService;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Footpath\Status\StatusStore;
use MediaWiki\Extension\Footpath\Visibility\NamedPage;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Permissions\Authority;

/** Asks the sidecar what a reader might read next, or falls back on the pages for newcomers, and filters either. */
class RecommendationLookup {

	public function __construct(
		private readonly Settings $settings,
		private readonly QueryService $service,
		private readonly StatusStore $statuses,
		private readonly PageFinder $pages,
		private readonly ChoiceIndex $choices,
		private readonly ChoiceResolver $resolver
	) {
	}

	/**
	 * @param Profile|null $profile Null if the reader's visit and history must not be used
	 * @param array{page:int,seconds:?float,age:float}[] $visit The views before the current one
	 * @param int[] $shown The pages that the reader is already being offered
	 * @return Recommendation[]
	 */
	public function at(
		int $pageId,
		Authority $reader,
		?Profile $profile,
		array $visit,
		array $shown,
		int $limit
	): array {
		$barred = [ $pageId, ...$shown, ...$this->chosenOn( $pageId ) ];
		$causes = null;
		if ( $profile ) {
			$visit = self::usable( $visit, $profile );
			$current = [ 'page' => $pageId, 'seconds' => null, 'age' => 0 ];
			// The service cannot know what the filters below will take out.
			$causes = $this->service->recommend( $profile, [ ...$visit, $current ], 2 * $limit + count( $barred ) );
			$barred = [ ...$barred, ...array_column( $visit, 'page' ), ...array_keys( $profile->levels ) ];
		}
		$causes ??= array_fill_keys( $this->statuses->status()->starters, 0 );
		$offered = array_slice( array_filter(
			$this->pages->toOffer( $reader, array_diff( array_keys( $causes ), $barred ) ),
			fn ( NamedPage $page ) => $this->settings->coversNamespace( $page->title->getNamespace() )
		), 0, $limit, true );
		$read = $this->pages->toName( $reader, array_filter(
			array_intersect_key( $causes, $offered ),
			static fn ( int $cause ) => $cause && !$profile->hasRemoved( $cause )
		) );
		$recommendations = [];
		foreach ( $offered as $id => $page ) {
			$cause = $causes[$id];
			$stated = isset( $profile->levels[$cause] );
			$recommendations[] = new Recommendation( $page, $cause > 0, $read[$cause]->title ?? null, $stated );
		}
		return $recommendations;
	}

	/**
	 * Another of the member's browsers may still hold views that they have erased or removed.
	 *
	 * @param array[] $visit
	 * @return array[] Oldest first
	 */
	private static function usable( array $visit, Profile $profile ): array {
		$sinceErasing = microtime( true ) - $profile->erasedAt;
		$visit = array_filter(
			$visit,
			static fn ( array $view ) => $view['age'] < $sinceErasing && !$profile->hasRemoved( $view['page'] )
		);
		usort( $visit, static fn ( array $a, array $b ) => $b['age'] <=> $a['age'] );
		return $visit;
	}

	/** @return int[] What the page's editors have vetoed, and what they have pinned to its box */
	private function chosenOn( int $pageId ): array {
		$titles = $this->choices->titlesChosenBy( $pageId );
		return $titles ? array_column( $this->resolver->resolve( $titles ), 'pageId' ) : [];
	}
}
