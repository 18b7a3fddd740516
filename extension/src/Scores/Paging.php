<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Request\WebRequest;
use stdClass;
use Wikimedia\Rdbms\IReadableDatabase;
use Wikimedia\Rdbms\SelectQueryBuilder;

/**
 * Walks an index of a value and an id, from the highest value down. Unlike core's pagers it passes over hidden rows
 * before it counts, so neither a short screenful nor an offset gives one away.
 */
class Paging {

	public const LIMITS = [ 10, 20, 50, 100 ];

	/** Bounds the work for a reader from whom nearly everything is hidden. */
	private const MAX_BATCHES = 20;
	private const LATER_BATCH = 250;

	/** @param ?array{int,int} $offset */
	public function __construct(
		private readonly int $limit,
		private readonly ?array $offset = null,
		private readonly bool $backwards = false
	) {
	}

	public static function fromRequest( WebRequest $request, int $defaultLimit ): self {
		$limit = $request->getInt( 'limit' );
		$limit = $limit > 0 ? min( $limit, max( self::LIMITS ) ) : $defaultLimit;
		return preg_match( '/^(\d{1,19})\|(\d{1,10})$/D', $request->getText( 'offset' ), $parts )
			? new self( $limit, [ (int)$parts[1], (int)$parts[2] ], $request->getText( 'dir' ) === 'prev' )
			: new self( $limit );
	}

	/**
	 * @template T
	 * @param SelectQueryBuilder|SelectQueryBuilder[] $query Several are merged, and a row that they share comes once.
	 *   Each then walks its own range of an index, where one query for all the ranges would sort all their rows.
	 * @param array{string,string} $columns The value and the id, both of which the query selects. The id may serve as
	 *   the value.
	 * @param callable(stdClass[]):array<int,?T> $show Gives, under each row's key, its item or null to hide it
	 * @return Slice<T>
	 */
	public function slice(
		IReadableDatabase $db, SelectQueryBuilder|array $query, array $columns, callable $show
	): Slice {
		$direction = $this->backwards ? SelectQueryBuilder::SORT_ASC : SelectQueryBuilder::SORT_DESC;
		$items = [];
		$offset = $this->offset;
		$size = $this->limit + 1;
		for ( $batch = 0; $batch < self::MAX_BATCHES && count( $items ) <= $this->limit; $batch++ ) {
			$beyond = $offset
				? [ $db->buildComparison( $this->backwards ? '>' : '<', array_combine( $columns, $offset ) ) ]
				: [];
			$next = static fn ( SelectQueryBuilder $one ) =>
				( clone $one )->andWhere( $beyond )->orderBy( array_unique( $columns ), $direction )->limit( $size );
			$rows = is_array( $query )
				? array_slice( $this->merged( $db, array_map( $next, $query ), $columns ), 0, $size )
				: iterator_to_array( $next( $query )->fetchResultSet(), false );
			$shown = $show( $rows );
			foreach ( $rows as $index => $row ) {
				$offset = [ (int)$row->{$columns[0]}, (int)$row->{$columns[1]} ];
				if ( $shown[$index] !== null ) {
					$items[implode( '|', $offset )] = $shown[$index];
				}
			}
			if ( count( $rows ) < $size ) {
				break;
			}
			$size = self::LATER_BATCH;
		}
		return $this->cut( $items );
	}

	/**
	 * @param SelectQueryBuilder[] $queries
	 * @return stdClass[] In the order of the walk
	 */
	private function merged( IReadableDatabase $db, array $queries, array $columns ): array {
		$union = $db->newUnionQueryBuilder()->caller( __METHOD__ );
		foreach ( $queries as $query ) {
			// SQLite allows no limit in a part of a union, except in a subquery.
			$union->add( $db->newSelectQueryBuilder()->select( '*' )->from( $query, 'part' )->caller( __METHOD__ ) );
		}
		$rows = $queries ? iterator_to_array( $union->fetchResultSet(), false ) : [];
		$place = static fn ( stdClass $row ) => [ (int)$row->{$columns[0]}, (int)$row->{$columns[1]} ];
		usort( $rows, static fn ( stdClass $a, stdClass $b ) => $place( $a ) <=> $place( $b ) );
		return $this->backwards ? $rows : array_reverse( $rows );
	}

	/** @param array<string,mixed> $items By offset, in the order of the walk */
	private function cut( array $items ): Slice {
		$kept = array_slice( $items, 0, $this->limit );
		$onward = count( $items ) > $this->limit ? array_key_last( $kept ) : null;
		$back = $this->offset ? array_key_first( $kept ) ?? implode( '|', $this->offset ) : null;
		return $this->backwards
			? new Slice( array_reverse( array_values( $kept ) ), $this->limit, $onward, $back )
			: new Slice( array_values( $kept ), $this->limit, $back, $onward );
	}
}
