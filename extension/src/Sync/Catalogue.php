<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Footpath\Visibility\EveryReader;
use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Title\Title;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** The pages of the catalogued namespaces, and all redirects, as far as every reader may read them. */
class Catalogue {

	public function __construct(
		private readonly Settings $settings,
		private readonly IConnectionProvider $databases,
		private readonly VisibilityFilter $filter,
		private readonly EveryReader $everyReader
	) {
	}

	/** @return array{array<int,CataloguePage>,?int} Pages, and the id to go on after if there are more */
	public function after( int $pageId, int $limit ): array {
		$rows = iterator_to_array( $this->candidates()
			->andWhere( $this->databases->getPrimaryDatabase()->expr( 'page_id', '>', $pageId ) )
			->limit( $limit + 1 )
			->caller( __METHOD__ )->fetchResultSet() );
		$next = count( $rows ) > $limit ? (int)$rows[$limit - 1]->page_id : null;
		return [ $this->readable( array_slice( $rows, 0, $limit ) ), $next ];
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,CataloguePage>
	 */
	public function among( array $pageIds ): array {
		if ( !$pageIds ) {
			return [];
		}
		return $this->readable(
			$this->candidates()->andWhere( [ 'page_id' => $pageIds ] )->caller( __METHOD__ )->fetchResultSet()
		);
	}

	/** The sidecar asks right after an edit, which a replica may not have yet. */
	private function candidates(): SelectQueryBuilder {
		$db = $this->databases->getPrimaryDatabase();
		$wanted = $db->expr( 'page_is_redirect', '=', 1 );
		if ( $this->settings->catalogued ) {
			$wanted = $wanted->or( 'page_namespace', '=', $this->settings->catalogued );
		}
		return $db->newSelectQueryBuilder()
			->select( [ 'page_id', 'page_namespace', 'page_title', 'page_is_redirect', 'page_latest', 'page_len' ] )
			->select( [ 'page_content_model', 'page_touched', 'fpp_digest' ] )
			->from( 'page' )
			->leftJoin( 'footpath_page', null, 'fpp_page = page_id' )
			->where( $wanted )
			->orderBy( 'page_id' );
	}

	/**
	 * @param iterable<stdClass> $rows
	 * @return array<int,CataloguePage>
	 */
	private function readable( iterable $rows ): array {
		$rows = [ ...$rows ];
		$titles = array_map( Title::newFromRow( ... ), $rows );
		$this->filter->prefetch( $titles, $this->databases->getPrimaryDatabase() );
		$pages = [];
		foreach ( $rows as $index => $row ) {
			$title = $titles[$index];
			if ( $this->filter->mayName( $this->everyReader->authority(), $title ) ) {
				$stamp = "$row->page_touched/$row->page_latest";
				$pages[$title->getId()] = new CataloguePage( $title, $stamp, $row->fpp_digest ?? '' );
			}
		}
		return $pages;
	}
}
