<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Page\PageReference;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Finds the pages that pin or veto a page, so that their cached boxes can be purged when it changes. */
class ChoiceIndex {

	private const BATCH = 500;

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	public function save( int $pageId, Choices $choices ): void {
		$db = $this->databases->getPrimaryDatabase();
		// Most pages have no choices, and deleting rows that are not there would lock a gap.
		if ( $this->pagesWithChoices( [ $pageId ] ) ) {
			$db->newDeleteQueryBuilder()
				->deleteFrom( 'footpath_choice' )
				->where( [ 'fpc_page' => $pageId ] )
				->caller( __METHOD__ )->execute();
		}
		$titles = array_filter( array_map( Title::newFromText( ... ), [ ...$choices->pins, ...$choices->vetoes ] ) );
		if ( !$titles ) {
			return;
		}
		$db->newInsertQueryBuilder()
			->insertInto( 'footpath_choice' )
			->ignore()
			->rows( array_map( static fn ( Title $title ) => [
				'fpc_page' => $pageId,
				'fpc_namespace' => $title->getNamespace(),
				'fpc_title' => $title->getDBkey(),
			], array_values( $titles ) ) )
			->caller( __METHOD__ )->execute();
	}

	/**
	 * @param int[] $pageIds
	 * @return int[]
	 */
	public function pagesWithChoices( array $pageIds ): array {
		return $pageIds ? self::ids( $this->choosers()->where( [ 'fpc_page' => $pageIds ] ) ) : [];
	}

	/** @return string[] The full titles that the page pins or vetoes */
	public function titlesChosenBy( int $pageId ): array {
		$rows = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( [ 'fpc_namespace', 'fpc_title' ] )
			->from( 'footpath_choice' )
			->where( [ 'fpc_page' => $pageId ] )
			->caller( __METHOD__ )->fetchResultSet();
		return array_map(
			static fn ( object $row ) =>
				Title::makeTitle( (int)$row->fpc_namespace, $row->fpc_title )->getPrefixedText(),
			iterator_to_array( $rows, false )
		);
	}

	/**
	 * Goes by title, so it also serves for a page that was just deleted or moved away.
	 *
	 * @return int[]
	 */
	public function pagesChoosingTitle( PageReference $title ): array {
		[ $namespace, $key ] = [ $title->getNamespace(), $title->getDBkey() ];
		return [
			...self::ids( $this->choosers()->where( [ 'fpc_namespace' => $namespace, 'fpc_title' => $key ] ) ),
			...self::ids( self::withChoicesOfRedirects(
				$this->query()->from( 'redirect' )->where( [ 'rd_namespace' => $namespace, 'rd_title' => $key ] )
			) ),
		];
	}

	/**
	 * @param int[] $targetIds
	 * @return int[]
	 */
	public function pagesChoosing( array $targetIds ): array {
		$pageIds = [];
		foreach ( array_chunk( $targetIds, self::BATCH ) as $batch ) {
			$targets = $this->query()->from( 'page', 'target' )->where( [ 'target.page_id' => $batch ] );
			$direct = self::withChoicesOf( clone $targets, 'target' );
			$leading = [ 'rd_namespace = target.page_namespace', 'rd_title = target.page_title' ];
			$redirected = self::withChoicesOfRedirects( $targets->straightJoin( 'redirect', null, $leading ) );
			array_push( $pageIds, ...self::ids( $direct ), ...self::ids( $redirected ) );
		}
		return $pageIds;
	}

	private function query(): SelectQueryBuilder {
		return $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()->select( 'fpc_page' )->distinct();
	}

	private function choosers(): SelectQueryBuilder {
		return $this->query()->from( 'footpath_choice' );
	}

	/** Joined in this order, since MariaDB would rather start from a whole table that is small. */
	private static function withChoicesOf( SelectQueryBuilder $pages, string $alias ): SelectQueryBuilder {
		$naming = [ "fpc_namespace = $alias.page_namespace", "fpc_title = $alias.page_title" ];
		return $pages->straightJoin( 'footpath_choice', null, $naming );
	}

	private static function withChoicesOfRedirects( SelectQueryBuilder $redirects ): SelectQueryBuilder {
		$pages = $redirects->straightJoin( 'page', 'chosen', 'chosen.page_id = rd_from' );
		return self::withChoicesOf( $pages, 'chosen' );
	}

	/** @return int[] */
	private static function ids( SelectQueryBuilder $query ): array {
		return array_map( 'intval', $query->caller( __METHOD__ )->fetchFieldValues() );
	}
}
