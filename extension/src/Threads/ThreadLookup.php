<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;

/** A thread is a page with its talk page. A question's also takes in everything that is attached to it. */
class ThreadLookup {

	/** Contributions can rebut each other in a circle. */
	private const MAX_DEPTH = 10;

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly IConnectionProvider $databases
	) {
	}

	/** @return int The id that stands for the page and its talk page wherever a thread is asked for */
	public function of( Title $page ): int {
		return $page->getSubjectPage()->getId() ?: $page->getId();
	}

	/** @return int The id of the page at the head of the thread. Of several questions, it is the oldest. */
	public function head( Title $page ): int {
		$head = $this->of( $page );
		if ( !$this->settings->isFaqNamespace( $page->getSubjectPage()->getNamespace() ) || !$this->tables->exist() ) {
			return $head;
		}
		for ( $depth = 0; $depth < self::MAX_DEPTH; $depth++ ) {
			$target = (int)$this->databases->getReplicaDatabase()->newSelectQueryBuilder()
				->select( 'MIN(fta_target)' )
				->from( 'footpath_target' )
				->where( [ 'fta_page' => $head ] )
				->caller( __METHOD__ )->fetchField();
			if ( !$target ) {
				break;
			}
			$head = $target;
		}
		return $head;
	}

	/**
	 * @param int[] $pageIds At least one
	 * @return int[] These pages and all that they are attached to, up to their questions
	 */
	public function withAncestors( array $pageIds ): array {
		return $this->follow( $pageIds, 'fta_page', 'fta_target' );
	}

	/**
	 * @param int[] $pageIds At least one
	 * @return int[] Every page that is now in a thread with one of these, with talk pages and merged pages
	 */
	public function pagesAround( array $pageIds ): array {
		$db = $this->databases->getReplicaDatabase();
		$pages = $this->follow( $this->withAncestors( $pageIds ), 'fta_target', 'fta_page' );
		// A form may name just one question of an answer, although what it posts shows under all of them.
		$others = array_values( array_diff( $this->withAncestors( $pages ), $pages ) );
		$pages = [ ...$pages, ...$this->follow( $others, 'fta_target', 'fta_page' ) ];
		$merged = $db->newSelectQueryBuilder()
			->select( 'rd_from' )
			->from( 'page' )
			->straightJoin( 'redirect', null, [ 'rd_namespace = page_namespace', 'rd_title = page_title' ] )
			->where( [ 'page_id' => $pages, 'rd_interwiki' => [ '', null ] ] )
			->caller( __METHOD__ )->fetchFieldValues();
		$talk = $db->newSelectQueryBuilder()
			->select( 'talk.page_id' )
			->from( 'page', 'subject' )
			->join( 'page', 'talk', [
				'talk.page_namespace = ' . $db->bitOr( 'subject.page_namespace', 1 ),
				'talk.page_title = subject.page_title',
			] )
			->where( [ 'subject.page_id' => [ ...$pages, ...$merged ] ] )
			->caller( __METHOD__ )->fetchFieldValues();
		return array_values( array_unique( array_map( 'intval', [ ...$pages, ...$merged, ...$talk ] ) ) );
	}

	/** @return int[] The pages and all that they lead to, at one query for each step */
	private function follow( array $pageIds, string $from, string $to ): array {
		$latest = $pageIds;
		for ( $depth = 0; $latest && $depth < self::MAX_DEPTH; $depth++ ) {
			$found = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
				->select( $to )->distinct()
				->from( 'footpath_target' )
				->where( [ $from => $latest ] )
				->caller( __METHOD__ )->fetchFieldValues();
			$latest = array_values( array_diff( array_map( 'intval', $found ), $pageIds ) );
			$pageIds = [ ...$pageIds, ...$latest ];
		}
		return $pageIds;
	}
}
