<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Permissions\Authority;

/** Anyone can put any id in a URL, and a mark on a restricted page would find the pages that resemble it. */
class SearchScreen {

	public function __construct( private readonly PageFinder $pages, private readonly BranchScreen $branches ) {
	}

	public function pass( Authority $reader, Query $query ): Search {
		return $this->passAll( $reader, [ $query ] )[0];
	}

	/**
	 * @param Query[] $queries
	 * @return Search[] Under the same keys
	 */
	public function passAll( Authority $reader, array $queries ): array {
		$ids = array_merge( ...array_map( static fn ( Query $query ) => $query->marked(), $queries ) );
		$outside = array_filter( $ids, Document::isOutside( ... ) );
		$marks = array_combine( $outside, array_map( static fn ( int $id ) => new Document( $id ), $outside ) );
		foreach ( $this->pages->toName( $reader, array_diff( $ids, $outside ) ) as $id => $page ) {
			$marks[$id] = Document::ofPage( $page->title );
		}
		$names = $this->branches->names( $reader, array_fill_keys( array_column( $queries, 'branch' ), '' ) );
		$visible = static fn ( array $some ) => array_values(
			array_filter( $some, static fn ( int $id ) => isset( $marks[$id] ) )
		);
		return array_map( static fn ( Query $query ) => new Search(
			$query->with(
				relevant: $visible( $query->relevant ),
				notRelevant: $visible( $query->notRelevant ),
				branch: isset( $names[$query->branch] ) ? $query->branch : ''
			),
			array_intersect_key( $marks, array_flip( $query->marked() ) ),
			$names[$query->branch] ?? ''
		), $queries );
	}
}
