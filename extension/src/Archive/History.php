<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\MediaWikiServices;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IDatabase;
use Wikimedia\Rdbms\IDBAccessObject;
use Wikimedia\Rdbms\IExpression;
use Wikimedia\Rdbms\LikeValue;
use Wikimedia\Rdbms\RawSQLValue;

/** Tells the import's revisions from people's, and suppresses those that hold what must not show. */
class History {

	public function __construct( private readonly MediaWikiServices $core ) {
	}

	/** Moving or protecting a page also leaves a revision. */
	public function isEdited( int $pageId, int $since = 0 ): bool {
		return (bool)$this->revisions( 'revision', [ 'rev_page' => $pageId ], $since, IExpression::NOT_LIKE );
	}

	public function isLogged( Title $title ): bool {
		return (bool)$this->db()->newSelectQueryBuilder()
			->select( 'log_id' )
			->from( 'logging' )
			->where( [ 'log_namespace' => $title->getNamespace(), 'log_title' => $title->getDBkey() ] )
			->caller( __METHOD__ )->fetchField();
	}

	/** The page's text when the post came. */
	public function original( Entry $entry ): string {
		return $this->core->getRevisionLookup()->getRevisionById( $entry->revision, IDBAccessObject::READ_LATEST )
			?->getContent( SlotRecord::MAIN, RevisionRecord::RAW )?->serialize() ?? '';
	}

	/**
	 * Suppresses the text of the past revisions that may hold the post, and the name on the one that is the post.
	 *
	 * @param bool $overwrite People's revisions too
	 * @return bool Whether any of people's stay
	 */
	public function hidePost( Entry $entry, bool $overwrite ): bool {
		[ $table, $page ] = $entry->page
			? [ 'revision', [ 'rev_page' => $entry->pageId ] ]
			: [ 'archive', $this->deletedPage( $entry ) ];
		$ours = $this->revisions( $table, $page, $entry->revision, IExpression::LIKE );
		$theirs = $this->revisions( $table, $page, $entry->revision, IExpression::NOT_LIKE );
		$this->suppress( $table, $entry->isComment ? [] : [ $entry->revision ], RevisionRecord::DELETED_USER );
		$this->hideTexts( $table, $entry->page, $overwrite ? [ ...$ours, ...$theirs ] : $ours );
		return $theirs && !$overwrite;
	}

	/** Suppresses the text of the import's past revisions. */
	public function hidePast( Title $title, int $pageId ): void {
		$ours = $this->revisions( 'revision', [ 'rev_page' => $pageId ], 0, IExpression::LIKE );
		$this->hideTexts( 'revision', $title, $ours );
	}

	/** @param int[] $revisions */
	private function hideTexts( string $table, ?Title $title, array $revisions ): void {
		$latest = $title?->getLatestRevID( IDBAccessObject::READ_LATEST );
		$this->suppress( $table, array_diff( $revisions, [ $latest ] ), RevisionRecord::DELETED_TEXT );
		if ( $title ) {
			$this->core->getHookContainer()->run( 'ArticleRevisionVisibilitySet', [ $title, [], [] ] );
			$title->invalidateCache();
		}
	}

	/** @param int[] $revisions */
	private function suppress( string $table, array $revisions, int $bits ): void {
		[ $prefix, $id ] = self::columns( $table );
		$hidden = $this->db()->bitOr( "{$prefix}_deleted", $bits | RevisionRecord::DELETED_RESTRICTED );
		if ( $revisions ) {
			$this->db()->newUpdateQueryBuilder()
				->update( $table )
				->set( [ "{$prefix}_deleted" => new RawSQLValue( $hidden ) ] )
				->where( [ $id => array_values( $revisions ) ] )
				->caller( __METHOD__ )->execute();
		}
	}

	/**
	 * @param string $like LIKE for the import's, since no account and no IP address has a > in its name
	 * @return int[]
	 */
	private function revisions( string $table, array $page, int $since, string $like ): array {
		$db = $this->db();
		[ $prefix, $id ] = self::columns( $table );
		return array_map( 'intval', $db->newSelectQueryBuilder()
			->select( $id )
			->from( $table )
			->join( 'actor', null, "actor_id = {$prefix}_actor" )
			->where( [ ...$page, $db->expr( $id, '>=', $since ) ] )
			->andWhere( $db->expr( 'actor_name', $like, new LikeValue( $db->anyString(), '>', $db->anyString() ) ) )
			->lockInShareMode()
			->caller( __METHOD__ )->fetchFieldValues() );
	}

	/** Deleted revisions have no index by page id. */
	private function deletedPage( Entry $entry ): array {
		$title = $this->db()->newSelectQueryBuilder()
			->select( [ 'ar_namespace', 'ar_title' ] )
			->from( 'archive' )
			->where( [ 'ar_rev_id' => $entry->revision ] )
			->caller( __METHOD__ )->fetchRow();
		return $title ? (array)$title + [ 'ar_page_id' => $entry->pageId ] : [ 'ar_rev_id' => $entry->revision ];
	}

	/** @return string[] The prefix, and the column of the revision's id */
	private static function columns( string $table ): array {
		return $table === 'revision' ? [ 'rev', 'rev_id' ] : [ 'ar', 'ar_rev_id' ];
	}

	private function db(): IDatabase {
		return $this->core->getConnectionProvider()->getPrimaryDatabase();
	}
}
