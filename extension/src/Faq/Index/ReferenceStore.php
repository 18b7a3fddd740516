<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use MediaWiki\Linker\LinkTarget;
use MediaWiki\Page\PageReference;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;

/**
 * Binds each title in a contribution's markup to a page. The bond is by id, so it outlasts a move without a redirect
 * and a new page under the old title. The rows of a deleted contribution stay, in case it is restored.
 */
class ReferenceStore {

	public const TARGET = 'target';
	public const SOURCE = 'source';
	public const SOLUTION = 'solution';

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/**
	 * @param array<string,LinkTarget[]> $titles By role
	 * @return int[] The pages that its targets last stood for
	 */
	public function save( int $pageId, array $titles ): array {
		$wanted = [];
		foreach ( $titles as $role => $ofRole ) {
			foreach ( $ofRole as $title ) {
				$wanted["$role:{$title->getNamespace()}:{$title->getDBkey()}"] = [
					'frf_page' => $pageId,
					'frf_role' => $role,
					'frf_namespace' => $title->getNamespace(),
					'frf_title' => $title->getDBkey(),
					'frf_named' => 0,
					'frf_resolved' => 0,
				];
			}
		}
		$db = $this->databases->getPrimaryDatabase();
		$before = $this->rows( $pageId );
		foreach ( $before as $row ) {
			$name = "$row->frf_role:$row->frf_namespace:$row->frf_title";
			if ( !isset( $wanted[$name] ) ) {
				$db->newDeleteQueryBuilder()
					->deleteFrom( 'footpath_reference' )
					->where( self::key( $row ) )
					->caller( __METHOD__ )->execute();
			}
			unset( $wanted[$name] );
		}
		if ( $wanted ) {
			$db->newInsertQueryBuilder()
				->insertInto( 'footpath_reference' )
				->ignore()
				->rows( array_values( $wanted ) )
				->caller( __METHOD__ )->execute();
		}
		$targets = array_filter( $before, static fn ( stdClass $row ) => $row->frf_role === self::TARGET );
		return array_map( 'intval', array_column( $targets, 'frf_resolved' ) );
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,array<string,array<int,int>>> By page and role, the namespace of each page that the references
	 *   lead to now
	 */
	public function resolve( array $pageIds ): array {
		$db = $this->databases->getPrimaryDatabase();
		$rows = $this->rows( ...$pageIds );
		$bound = [ ...array_column( $rows, 'frf_named' ), ...array_column( $rows, 'frf_resolved' ) ];
		$known = new Destinations( $db, $bound );
		$pages = array_fill_keys( $pageIds, [ self::TARGET => [], self::SOURCE => [], self::SOLUTION => [] ] );
		$rebound = [];
		foreach ( $rows as $row ) {
			$named = $known->withId( (int)$row->frf_named )
				?? $known->titled( (int)$row->frf_namespace, $row->frf_title );
			// A redirect on the way may have been deleted, or broken by a move.
			$page = $known->follow( $named ) ?? $known->follow( $known->withId( (int)$row->frf_resolved ) );
			$bond = [
				'frf_named' => (int)( $named->page_id ?? $row->frf_named ),
				'frf_resolved' => (int)( $page->page_id ?? $row->frf_resolved ),
			];
			if ( array_values( $bond ) !== [ (int)$row->frf_named, (int)$row->frf_resolved ] ) {
				$rebound[] = self::key( $row ) + $bond;
			}
			if ( $page && (int)$page->page_id !== (int)$row->frf_page ) {
				$pages[$row->frf_page][$row->frf_role][(int)$page->page_id] = (int)$page->page_namespace;
			}
		}
		if ( $rebound ) {
			$db->newReplaceQueryBuilder()
				->replaceInto( 'footpath_reference' )
				->uniqueIndexFields( [ 'frf_page', 'frf_role', 'frf_namespace', 'frf_title' ] )
				->rows( $rebound )
				->caller( __METHOD__ )->execute();
		}
		return $pages;
	}

	/**
	 * @param bool $steady The page is the kind of contribution that it was, so its responses stay as they are
	 * @return int[] The contributions that a change to this page may affect
	 */
	public function referrers( int $pageId, PageReference $page, bool $steady ): array {
		$db = $this->databases->getPrimaryDatabase();
		$byTitle = $db->expr( 'frf_namespace', '=', $page->getNamespace() )->and( 'frf_title', '=', $page->getDBkey() );
		return array_map( 'intval', $db->newSelectQueryBuilder()
			->select( 'frf_page' )
			->distinct()
			->from( 'footpath_reference' )
			->where( $db->expr( 'frf_named', '=', $pageId )->or( 'frf_resolved', '=', $pageId )->orExpr( $byTitle ) )
			->andWhere( $steady ? $db->expr( 'frf_resolved', '!=', $pageId )->or( 'frf_role', '=', self::SOURCE ) : [] )
			->caller( __METHOD__ )->fetchFieldValues() );
	}

	/** @return stdClass[] */
	private function rows( int ...$pageIds ): array {
		return iterator_to_array( $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( [ 'frf_page', 'frf_role', 'frf_namespace', 'frf_title', 'frf_named', 'frf_resolved' ] )
			->from( 'footpath_reference' )
			->where( [ 'frf_page' => $pageIds ] )
			->caller( __METHOD__ )->fetchResultSet(), false );
	}

	private static function key( stdClass $row ): array {
		return array_diff_key( (array)$row, [ 'frf_named' => true, 'frf_resolved' => true ] );
	}
}
