<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Permissions\Authority;

/** What one of the import's API modules can do. */
abstract class Steps {

	private const MAX_SECONDS = 1;

	/** @return array<string,callable(JsonFields,Authority):array> By name. Each is given its order and the bot. */
	abstract public function all(): array;

	/**
	 * @template T
	 * @param T[] $items
	 * @param callable(T):mixed $work
	 * @return array The results for as many as there was time for, which is at least one
	 */
	protected static function inTime( array $items, callable $work ): array {
		$deadline = microtime( true ) + self::MAX_SECONDS;
		$results = [];
		foreach ( $items as $item ) {
			$results[] = $work( $item );
			if ( microtime( true ) > $deadline ) {
				break;
			}
		}
		return $results;
	}
}
