<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Related\HolderRefresher;
use Wikimedia\Rdbms\IConnectionProvider;

/** Has the pages that hold {{#footpath-faq:}} rendered again when their list changes. */
class PlacedListInvalidator {

	/** Editors decide how many lists there are. Any beyond these are refreshed without being compared. */
	private const MAX_COMPARED = 30;

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly PlacedList $lists,
		private readonly HolderRefresher $refresher
	) {
	}

	/**
	 * Runs a change to the ranking, and refreshes only the lists that it altered.
	 *
	 * @return int The number of pages refreshed
	 */
	public function around( callable $change ): int {
		$properties = $this->propertiesInUse();
		$compared = array_slice( $properties, 0, self::MAX_COMPARED );
		$before = array_map( $this->contents( ... ), $compared );
		$change();
		return $this->refresher->refresh( array_filter(
			$properties,
			fn ( string $name, int $at ) => !isset( $before[$at] ) || $this->contents( $name ) !== $before[$at],
			ARRAY_FILTER_USE_BOTH
		) );
	}

	public function refreshAll(): void {
		$this->refresher->refresh( $this->propertiesInUse() );
	}

	private function contents( string $property ): array {
		$shown = [];
		foreach ( $this->lists->sections( substr( $property, strlen( PlacedList::PROPERTY ) ) ) as [ $name, $items ] ) {
			foreach ( array_column( $items, 'demand' ) as $one ) {
				$shown[] = [ $name, $one->pageId, $one->ranked, $one->tenths, $one->ratings, $one->answers ];
			}
		}
		return $shown;
	}

	/** @return string[] */
	private function propertiesInUse(): array {
		$db = $this->databases->getPrimaryDatabase();
		return $db->newSelectQueryBuilder()
			->select( 'pp_propname' )
			->distinct()
			->from( 'page_props' )
			// A range, since SQLite uses no index for LIKE. After the prefix come only digits and small letters.
			->where( $db->expr( 'pp_propname', '>', PlacedList::PROPERTY )
				->and( 'pp_propname', '<', PlacedList::PROPERTY . '~' ) )
			->caller( __METHOD__ )->fetchFieldValues();
	}
}
