<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

use Closure;
use MediaWiki\Cache\LinkBatchFactory;
use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;

/** Names the categories and topics that a reader may be told of. */
class BranchScreen {

	/** @param ?Closure(int[]):array<int,string> $topicNames Null while topics are off, and editors have no say */
	public function __construct(
		private readonly VisibilityFilter $filter,
		private readonly LinkBatchFactory $batches,
		private readonly ?Closure $topicNames
	) {
	}

	/**
	 * @param array<string,string> $branches The service's names, by key
	 * @return array<string,string> The names to show, by key
	 */
	public function names( Authority $reader, array $branches ): array {
		$categories = [];
		$topics = [];
		foreach ( array_filter( array_map( 'strval', array_keys( $branches ) ), Query::isBranch( ... ) ) as $key ) {
			if ( $key[0] === 't' ) {
				$topics[(int)substr( $key, 2 )] = $branches[$key];
			} else {
				$categories[$key] = Title::makeTitleSafe( NS_CATEGORY, substr( $key, 2 ) );
			}
		}
		$names = $this->categoryNames( $reader, array_filter( $categories ) );
		$topics = $this->topicNames ? ( $this->topicNames )( array_keys( $topics ) ) : $topics;
		foreach ( $topics as $id => $name ) {
			$names["t:$id"] = $name;
		}
		return $names;
	}

	/**
	 * @param array<string,Title> $categories
	 * @return array<string,string>
	 */
	private function categoryNames( Authority $reader, array $categories ): array {
		$this->batches->newLinkBatch( $categories )->setCaller( __METHOD__ )->execute();
		// A category can have members without having a page.
		$visible = array_filter( $categories, fn ( Title $category ) => $category->exists()
			? $this->filter->mayName( $reader, $category )
			: $reader->definitelyCan( 'read', $category )
		);
		return array_map( static fn ( Title $category ) => $category->getText(), $visible );
	}
}
