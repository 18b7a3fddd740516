<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Service;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Recording\View;
use UnexpectedValueException;

/** The sidecar's live answers. Each is null while the service is away, and none has been checked for read rights. */
class QueryService {

	public const MAX_VISIT = 50;
	public const MAX_ENTRIES = 50;
	public const MAX_HITS = 500;
	private const MAX_ESTIMATES = 200;

	public function __construct( private readonly ServiceConnection $connection ) {
	}

	/**
	 * @param array{page:int,seconds:?float,age:float}[] $visit From the oldest view to the current one
	 * @return array<int,int>|null For each page, best first, the page read that led to it, or 0
	 */
	public function recommend( Profile $profile, array $visit, int $limit ): ?array {
		$fields = $profile->fields() + [ 'visit' => $visit, 'limit' => min( $limit, self::MAX_ENTRIES ) ];
		return $this->connection->ask( '/recommend', $fields, static function ( JsonFields $answer ): array {
			$causes = [];
			foreach ( $answer->objects( 'entries', self::MAX_ENTRIES ) as $entry ) {
				$causes[$entry->pageId( 'page' )] ??= $entry->int( 'because' );
			}
			return $causes;
		} );
	}

	public function answers(): bool {
		return $this->connection->ask( '/recommend', [ 'limit' => 1 ], static fn () => true ) ?? false;
	}

	/** @return array<int,Estimate>|null By page, the highest first */
	public function interests( Profile $profile ): ?array {
		return $this->connection->ask( '/interests', $profile->fields(), static function ( JsonFields $answer ): array {
			$estimates = [];
			foreach ( $answer->objects( 'pages', self::MAX_ESTIMATES ) as $page ) {
				$estimates[$page->pageId( 'page' )] = new Estimate(
					$page->number( 'interest', 1 ),
					$page->int( 'views' ),
					$page->number( 'seconds', 0xFFFFFFFF ),
					(int)$page->number( 'last', 0xFFFFFFFF )
				);
			}
			return $estimates;
		}, patient: true );
	}

	/** @return View[]|null Oldest first, without ids */
	public function views( Profile $profile ): ?array {
		return $this->connection->ask( '/views', $profile->fields(), static fn ( JsonFields $answer ) => array_map(
			static fn ( JsonFields $view ) => new View(
				'',
				'',
				$view->pageId( 'page' ),
				$view->number( 'time', 0xFFFFFFFF ),
				$view->has( 'seconds' ) ? $view->number( 'seconds', 0xFFFFFFFF ) : null,
				$view->flag( 'printed' ),
				$view->flag( 'watched' ),
				$view->flag( 'boxShown' ),
				$view->flag( 'fromBox' )
			),
			$answer->objects( 'views', PHP_INT_MAX )
		), patient: true );
	}

	/**
	 * @param int[] $pageIds Distinct, and at most MAX_HITS
	 * @return int[]|null The same ids
	 */
	public function nudge( Profile $profile, array $pageIds ): ?array {
		$read = static function ( JsonFields $answer ) use ( $pageIds ): array {
			$order = $answer->pageIds( 'pages', count( $pageIds ) );
			return array_diff( $pageIds, $order )
				? throw new UnexpectedValueException( 'pages must be those that were sent' )
				: $order;
		};
		return $this->connection->ask( '/nudge', $profile->fields() + [ 'pages' => $pageIds ], $read );
	}
}
