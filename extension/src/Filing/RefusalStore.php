<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Block\HideUserUtils;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Scores\Slice;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Permissions\Authority;
use MediaWiki\User\UserIdentity;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;

/** The categories that editors rejected for pages. */
class RefusalStore {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly PageFinder $pages,
		private readonly HideUserUtils $hiddenUsers
	) {
	}

	/** @param string[] $categories At least one */
	public function add( int $pageId, array $categories, UserIdentity $editor ): void {
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( 'footpath_refusal' )
			->ignore()
			->rows( array_map( static fn ( string $category ) => [
				'ffr_page' => $pageId,
				'ffr_category' => $category,
				'ffr_user' => $editor->getId(),
				'ffr_time' => time(),
			], $categories ) )
			->caller( __METHOD__ )->execute();
	}

	/** @param ?string[] $categories At least one, or null for all */
	public function remove( int $pageId, ?array $categories = null ): void {
		$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_refusal' )
			->where( [ 'ffr_page' => $pageId ] + ( $categories === null ? [] : [ 'ffr_category' => $categories ] ) )
			->caller( __METHOD__ )->execute();
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,string[]> For each of them
	 */
	public function of( array $pageIds, bool $latest = false ): array {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		$rows = $pageIds ? $db->newSelectQueryBuilder()
			->select( [ 'ffr_page', 'ffr_category' ] )
			->from( 'footpath_refusal' )
			->where( [ 'ffr_page' => $pageIds ] )
			->orderBy( [ 'ffr_page', 'ffr_category' ] )
			->caller( __METHOD__ )->fetchResultSet() : [];
		$refused = array_fill_keys( $pageIds, [] );
		foreach ( $rows as $row ) {
			$refused[$row->ffr_page][] = $row->ffr_category;
		}
		return $refused;
	}

	/**
	 * @param array[] $pages As `footpathpages` gives them
	 * @return array[] With their `refused`
	 */
	public function extend( array $pages ): array {
		$refused = $this->of( array_column( $pages, 'id' ), latest: true );
		return array_map( static fn ( array $page ) => [ ...$page, 'refused' => $refused[$page['id']] ], $pages );
	}

	/** @return Slice<Refusal> Those that the reader may see, the newest first */
	public function slice( Authority $reader, Paging $paging ): Slice {
		$db = $this->databases->getReplicaDatabase();
		$query = $db->newSelectQueryBuilder()
			->select( [ 'ffr_id', 'ffr_page', 'ffr_category', 'ffr_time', 'user_name' ] )
			->from( 'footpath_refusal' )
			->useIndex( 'ffr_by_time' )
			->leftJoin( 'user', null, [ 'user_id = ffr_user', $this->hiddenUsers->getExpression( $db, 'ffr_user' ) ] )
			->caller( __METHOD__ );
		return $paging->slice( $db, $query, [ 'ffr_time', 'ffr_id' ], function ( array $rows ) use ( $reader ): array {
			$pages = $this->pages->toOffer( $reader, array_column( $rows, 'ffr_page' ) );
			return array_map( static fn ( stdClass $row ) => isset( $pages[$row->ffr_page] )
				? new Refusal( $pages[$row->ffr_page]->title, $row->ffr_category, $row->user_name, (int)$row->ffr_time )
				: null, $rows );
		} );
	}
}
