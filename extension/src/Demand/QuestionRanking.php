<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Scores\PageSet;
use MediaWiki\Extension\Footpath\Scores\PageSetLookup;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Scores\Slice;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Questions in order of demand, as far as a reader may see them. */
class QuestionRanking {

	/** The behaviour switch that takes a question out of the lists, and its page property. */
	public const RETIRED = WikitextHandler::RETIRED;

	public function __construct(
		private readonly Settings $settings,
		private readonly IConnectionProvider $databases,
		private readonly PageSetLookup $pages
	) {
	}

	/**
	 * @param Selection|int $selection An integer is the id of a group
	 * @return Slice<ListedQuestion>
	 */
	public function slice( Selection|int $selection, Authority $reader, Paging $paging, bool $latest = false ): Slice {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		$query = self::query( $db, $selection === Selection::Retired )
			->where( is_int( $selection ) ? [ 'fqu_group' => $selection ] : $selection->conditions() );
		$paired = $selection === Selection::Duplicates;
		$show = function ( array $rows ) use ( $reader, $latest, $paired ): array {
			$originals = $paired ? array_column( $rows, 'fqu_duplicate' ) : [];
			$pages = $this->pages->load( [ ...array_column( $rows, 'fqu_page' ), ...$originals ], [], $latest );
			return array_map( function ( stdClass $row ) use ( $pages, $reader, $paired ): ?ListedQuestion {
				$title = $this->question( $pages, $reader, (int)$row->fqu_page );
				$original = $paired ? $this->question( $pages, $reader, (int)$row->fqu_duplicate ) : null;
				return $title && ( $original || !$paired )
					? new ListedQuestion( $title, Demand::fromRow( $row ), $original )
					: null;
			}, $rows );
		};
		// No index has the retired questions by demand, so the newest come first.
		return $selection === Selection::Retired
			? $paging->slice( $db, $query->select( 'pp_page' ), [ 'pp_page', 'pp_page' ], $show )
			: $paging->slice( $db, $query, [ 'fqu_demand', 'fqu_page' ], $show );
	}

	/**
	 * @param array<int,int> $causes For each question, the page that led to it
	 * @return ListedQuestion[] In the order given
	 */
	public function among( array $causes, Authority $reader ): array {
		if ( !$causes ) {
			return [];
		}
		$rows = self::query( $this->databases->getReplicaDatabase(), false )
			->where( [ 'fqu_page' => array_keys( $causes ) ] )
			->fetchResultSet();
		$rows = array_column( iterator_to_array( $rows ), null, 'fqu_page' );
		$pages = $this->pages->load( [ ...array_keys( $causes ), ...array_values( $causes ) ] );
		$questions = [];
		foreach ( array_intersect_key( $causes, $rows ) as $pageId => $cause ) {
			$title = $this->question( $pages, $reader, $pageId );
			if ( $title ) {
				$demand = Demand::fromRow( $rows[$pageId] );
				$questions[] = new ListedQuestion( $title, $demand, $pages->title( $reader, $cause ) );
			}
		}
		return $questions;
	}

	/** For a page that is about to be edited. Null unless it is a question that the reader may be offered. */
	public function current( int $pageId, Authority $reader ): ?Title {
		return $this->question( $this->pages->load( [ $pageId ], latest: true ), $reader, $pageId );
	}

	public function isRetired( int $pageId ): bool {
		return (bool)self::query( $this->databases->getReplicaDatabase(), true )
			->where( [ 'fqu_page' => $pageId ] )
			->fetchRow();
	}

	private function question( PageSet $pages, Authority $reader, int $pageId ): ?Title {
		$title = $pages->title( $reader, $pageId );
		return $title?->getNamespace() === $this->settings->questionNamespace ? $title : null;
	}

	private static function query( IReadableDatabase $db, bool $retired ): SelectQueryBuilder {
		$query = $db->newSelectQueryBuilder()->select( Demand::COLUMNS )->caller( __METHOD__ );
		$property = [ 'pp_propname' => self::RETIRED ];
		// Left to itself, MariaDB goes through all retired questions for each that it lists.
		return $retired
			? $query->from( 'page_props' )->useIndex( 'pp_propname_page' )
				->straightJoin( 'footpath_question', null, 'fqu_page = pp_page' )->where( $property )
			: $query->from( 'footpath_question' )
				->leftJoin( 'page_props', null, [ 'pp_page = fqu_page', ...$property ] )->useIndex( 'PRIMARY' )
				->where( [ 'pp_page' => null ] );
	}
}
