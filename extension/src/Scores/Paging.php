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
	 * @param array{string,string} $columns The value and the id, both of which the query selects
	 * @param callable(stdClass[]):array<int,?T> $show Gives, under each row's key, its item or null to hide it
	 * @return Slice<T>
	 */
	public function slice( IReadableDatabase $db, SelectQueryBuilder $query, array $columns, callable $show ): Slice {
		$items = [];
		$offset = $this->offset;
		$size = $this->limit + 1;
		for ( $batch = 0; $batch < self::MAX_BATCHES && count( $items ) <= $this->limit; $batch++ ) {
			$rows = iterator_to_array( ( clone $query )
				->andWhere( $offset
					? [ $db->buildComparison( $this->backwards ? '>' : '<', array_combine( $columns, $offset ) ) ]
					: [] )
				->orderBy( $columns, $this->backwards ? SelectQueryBuilder::SORT_ASC : SelectQueryBuilder::SORT_DESC )
				->limit( $size )
				->fetchResultSet(), false );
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
