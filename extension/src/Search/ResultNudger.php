<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Search;

use ISearchResultSet;
use MediaWiki\Extension\Footpath\Service\Profile;
use MediaWiki\Extension\Footpath\Service\QueryService;
use MediaWiki\Language\Language;
use MediaWiki\Title\Title;
use SearchResult;

/** Moves one page of search hits towards a member's interests. */
class ResultNudger {

	public function __construct( private readonly QueryService $service, private readonly Language $language ) {
	}

	/** @return ISearchResultSet|null Null if the order stays as it is */
	public function nudge( Profile $profile, string $term, ISearchResultSet $results ): ?ISearchResultSet {
		$plain = array_values( $results->extractResults() );
		// A hit that is no page of this wiki, or repeats one, keeps its place.
		$places = [];
		foreach ( array_slice( $plain, 0, QueryService::MAX_HITS ) as $place => $hit ) {
			if ( !$hit->isBrokenTitle() && !$hit->isMissingRevision() ) {
				$places[$hit->getTitle()->getArticleID()] ??= $place;
			}
		}
		unset( $places[0] );
		$order = count( $places ) > 1 ? $this->service->nudge( $profile, array_keys( $places ) ) : null;
		if ( $order === null || $order === array_keys( $places ) ) {
			return null;
		}
		$moved = array_map( static fn ( int $pageId ) => $plain[$places[$pageId]], $order );
		$hits = $this->withExactMatchesFirst( $term, array_replace( $plain, array_combine( $places, $moved ) ) );
		return $hits === $plain ? null : new ReorderedResults( $results, $hits );
	}

	/**
	 * @param SearchResult[] $hits
	 * @return SearchResult[] The very title, then those that differ only in case or namespace, then the rest
	 */
	private function withExactMatchesFirst( string $term, array $hits ): array {
		$sought = Title::newFromText( trim( $term, '" ' ) );
		if ( !$sought ) {
			return $hits;
		}
		$folded = $this->language->caseFold( $sought->getText() );
		$ranks = [ [], [], [] ];
		foreach ( $hits as $hit ) {
			$ranks[min( array_map( fn ( ?Title $title ) => match ( true ) {
				!$title => 2,
				$title->equals( $sought ) => 0,
				$this->language->caseFold( $title->getText() ) === $folded => 1,
				default => 2,
			}, [ $hit->getTitle(), $hit->getRedirectTitle() ] ) )][] = $hit;
		}
		return array_merge( ...$ranks );
	}
}
