<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** footpath_imported. It changes in the same transaction as the pages, so it alone says what a rerun has left to do. */
class Ledger {

	/** @var array<string,?Entry> */
	private array $known = [];

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** @param string[] $keys Those that get() will be asked for */
	public function prefetch( array $keys ): void {
		$missing = array_diff_key( array_fill_keys( array_filter( $keys ), null ), $this->known );
		if ( $missing ) {
			$found = $this->fetch( $this->query()->where( [ 'fia_key' => array_keys( $missing ) ] ) );
			$this->known += array_column( $found, null, 'key' ) + $missing;
		}
	}

	/** An alias gives the post that it stands for. */
	public function get( string $key ): ?Entry {
		$this->prefetch( [ $key ] );
		$entry = $this->known[$key] ?? null;
		return $entry && !$entry->kind && !$entry->isComment ? $this->get( $entry->parent ) : $entry;
	}

	/** @return Entry[] Its posts or its categories, the newest first, so each comes before what it responds to */
	public function ofRun( int $run, bool $categories, int $before, int $limit ): array {
		$kind = $this->databases->getPrimaryDatabase()->expr( 'fia_kind', $categories ? '=' : '!=', Entry::CATEGORY );
		return $this->newest( [ 'fia_run' => $run, $kind ], $before, $limit );
	}

	/**
	 * @param string[] $people Those whose lingering posts are to be taken up again
	 * @return Entry[] The newest of the posts that forgotten people still have in the wiki
	 */
	public function toWithhold( array $people, int $before, int $limit ): array {
		$db = $this->databases->getPrimaryDatabase();
		$forgotten = $db->newSelectQueryBuilder()->select( 'ffo_person' )->from( 'footpath_forgotten' )->getSQL();
		$due = $db->expr( 'fia_withheld', '=', 0 );
		if ( $people ) {
			$due = $due->orExpr( $db->andExpr( [ 'fia_withheld' => Entry::LINGERING, 'fia_person' => $people ] ) );
		}
		return $this->newest( [ $due, "fia_person IN ($forgotten)" ], $before, $limit );
	}

	/**
	 * @param string[] $people
	 * @return Entry[] The newest of their posts that have a page, and may still show in it
	 */
	public function ofPeople( array $people, int $before, int $limit ): array {
		$shown = [ 'fia_person' => $people, 'fia_withheld' => [ 0, Entry::LINGERING ], 'page_id IS NOT NULL' ];
		return $people ? $this->newest( $shown, $before, $limit ) : [];
	}

	/** @return Entry[] The question and all under it that has or had a page, the oldest first */
	public function ofThread( Entry $question ): array {
		return $this->fetch( $this->query()
			->where( [ 'fia_question' => $question->key, 'fia_page > 0' ] )
			->orderBy( 'fia_id' ) );
	}

	/** @return Entry[] The page's post, or the comments on a talk page */
	public function onPage( int $pageId ): array {
		return $pageId ? $this->fetch( $this->query()->where( [ 'fia_page' => $pageId ] ) ) : [];
	}

	/** @return Entry[] Those whose request died between saving the page and recording its links */
	public function withoutLinks( int $run ): array {
		return $this->fetch( $this->query()
			->where( [ 'fia_run' => $run, 'page_links_updated' => null, 'page_id IS NOT NULL' ] ) );
	}

	public function reserves( Title $title ): bool {
		return (bool)$this->fetch( $this->query()->where( [ 'fia_title' => $title->getPrefixedDBkey() ] ) );
	}

	public function add( string $key, array $values ): void {
		$this->databases->getPrimaryDatabase()->newReplaceQueryBuilder()
			->replaceInto( 'footpath_imported' )
			->uniqueIndexFields( 'fia_key' )
			->row( [ 'fia_key' => $key ] + $values )
			->caller( __METHOD__ )->execute();
		unset( $this->known[$key] );
	}

	/** @param Entry[] $entries */
	public function update( array $entries, array $values ): void {
		$this->databases->getPrimaryDatabase()->newUpdateQueryBuilder()
			->update( 'footpath_imported' )
			->set( $values )
			->where( [ 'fia_id' => array_column( $entries, 'id' ) ] )
			->caller( __METHOD__ )->execute();
		$this->known = array_diff_key( $this->known, array_column( $entries, null, 'key' ) );
	}

	/** The post can then be imported again, unless it is withheld. */
	public function release( Entry $entry ): void {
		if ( $entry->withheld ) {
			$this->update( [ $entry ], [ 'fia_page' => 0, 'fia_title' => null ] );
			return;
		}
		$this->delete( [ 'fia_id' => $entry->id ] );
	}

	/** Gives up what a run planned and did not write. */
	public function dropPlans( int $run ): void {
		$db = $this->databases->getPrimaryDatabase();
		$planned = [ 'fia_run' => $run, 'fia_page' => 0, $db->expr( 'fia_kind', '!=', Entry::ALIAS ) ];
		$this->delete( $planned + [ 'fia_withheld' => 0 ] );
		$db->newUpdateQueryBuilder()
			->update( 'footpath_imported' )
			->set( [ 'fia_title' => null ] )
			->where( $planned )
			->caller( __METHOD__ )->execute();
	}

	/** For when pages' titles have changed. */
	public function refresh(): void {
		$this->known = [];
	}

	private function delete( array $conditions ): void {
		$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_imported' )
			->where( $conditions )
			->caller( __METHOD__ )->execute();
		$this->refresh();
	}

	/** @return Entry[] */
	private function newest( array $conditions, int $before, int $limit ): array {
		return $this->fetch( $this->query()
			->where( $conditions )
			->andWhere( $before ? $this->databases->getPrimaryDatabase()->expr( 'fia_id', '<', $before ) : [] )
			->orderBy( 'fia_id', SelectQueryBuilder::SORT_DESC )
			->limit( $limit ) );
	}

	private function query(): SelectQueryBuilder {
		return $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( [ 'fia_id', 'fia_key', 'fia_run', 'fia_kind', 'fia_parent', 'fia_question', 'fia_person' ] )
			->select( [ 'fia_time', 'fia_votes', 'fia_withheld', 'fia_title', 'fia_page', 'fia_revision' ] )
			->select( [ 'fia_credit', 'page_namespace', 'page_title' ] )
			->from( 'footpath_imported' )
			->leftJoin( 'page', null, 'page_id = fia_page' );
	}

	/** @return Entry[] */
	private function fetch( SelectQueryBuilder $query ): array {
		$rows = $query->caller( __METHOD__ )->fetchResultSet();
		return array_map( static fn ( $row ) => new Entry( $row ), iterator_to_array( $rows, false ) );
	}
}
