<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use Closure;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Pseudonyms\Owners;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;

/** Scored pages in order, as far as a reader may see them. */
class PageRanking {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly PageSetLookup $pages,
		private readonly Owners $owners
	) {
	}

	/** @return Slice<RankedPage> Without the pages that have no figure for the measure */
	public function by( Measure $measure, Authority $reader, Paging $paging, bool $latest = false ): Slice {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		$query = $db->newSelectQueryBuilder()
			->select( [ 'fpsc_page', ...Figures::columns() ] )
			->from( 'footpath_score' )
			->where( $db->expr( $measure->column(), '>=', 0 ) )
			->caller( __METHOD__ );
		$item = static fn ( Title $title, stdClass $row ) => new RankedPage( $title, Figures::fromRow( $row ) );
		return $paging->slice(
			$db, $query, [ $measure->column(), 'fpsc_page' ], $this->visible( $reader, $item, $latest )
		);
	}

	/** @return Slice<AuthoredPage> By score, with those of the author's pseudonyms */
	public function writtenBy( Authority $author, Paging $paging ): Slice {
		$db = $this->databases->getReplicaDatabase();
		$accounts = $this->owners->accountsOf( $author->getUser() );
		// Someone who wrote one page under two names gets it once, with the shares added up.
		$share = $db->newSelectQueryBuilder()
			->select( 'SUM(own.fpa_share)' )
			->from( 'footpath_author', 'own' )
			->where( [ 'own.fpa_page = fpsc_page', 'own.fpa_user' => $accounts ] )
			->caller( __METHOD__ )->getSQL();
		$pages = $db->newSelectQueryBuilder()
			->select( [ 'fpa_score', 'fpa_page', 'share' => "($share)", 'fpsc_page', 'fpsc_details' ] )
			->select( Figures::columns() )
			->from( 'footpath_author' )
			->straightJoin( 'footpath_score', null, 'fpsc_page = fpa_page' )
			->caller( __METHOD__ );
		$queries = [ ( clone $pages )->where( [ 'fpa_user' => $accounts[0] ] ) ];
		if ( count( $accounts ) > 1 ) {
			$queries[] = $pages->distinct()->where( [ 'fpa_user' => array_slice( $accounts, 1 ) ] );
		}
		$item = static fn ( Title $title, stdClass $row ) => new AuthoredPage(
			$title,
			Figures::fromRow( $row ),
			(float)$row->share,
			Details::fromJson( JsonFields::fromJson( $row->fpsc_details ) ),
			$accounts
		);
		return $paging->slice( $db, $queries, [ 'fpa_score', 'fpa_page' ], $this->visible( $author, $item, false ) );
	}

	/** @param callable(Title,stdClass):RankedPage $item */
	private function visible( Authority $reader, callable $item, bool $latest ): Closure {
		return function ( array $rows ) use ( $reader, $item, $latest ): array {
			$pages = $this->pages->load( array_column( $rows, 'fpsc_page' ), [], $latest );
			return array_map( static function ( stdClass $row ) use ( $pages, $reader, $item ): ?RankedPage {
				$title = $pages->title( $reader, (int)$row->fpsc_page );
				return $title ? $item( $title, $row ) : null;
			}, $rows );
		};
	}
}
