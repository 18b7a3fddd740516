<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Faq\Index\ReferenceStore;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Content\WikitextContent;
use MediaWiki\MediaWikiServices;
use MediaWiki\Permissions\Authority;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IDatabase;
use Wikimedia\Rdbms\IDBAccessObject;
use Wikimedia\Rdbms\IExpression;
use Wikimedia\Rdbms\LikeValue;
use Wikimedia\Rdbms\RawSQLValue;

/** What people have done with imported pages, and the means to take such pages out again. */
class Pages {

	public function __construct(
		private readonly MediaWikiServices $core,
		private readonly Settings $settings,
		private readonly ReferenceStore $references
	) {
	}

	/** A talk namespace follows its subject's. */
	public function isInFaq( Title $title ): bool {
		return $this->settings->isFaqNamespace( $title->getNamespace() - (int)$title->isTalkPage() );
	}

	/**
	 * Locks the page, so that no edit comes between this and a save.
	 *
	 * @return ?string Empty for a missing page, and null for one that the import cannot work on
	 */
	public function text( Title $title ): ?string {
		$revision = $this->core->getRevisionLookup()->getRevisionByTitle( $title, 0, IDBAccessObject::READ_LOCKING );
		$content = $revision ? $revision->getContent( SlotRecord::MAIN ) : new WikitextContent( '' );
		return $this->isInFaq( $title ) && $content instanceof WikitextContent && !$content->isRedirect()
			? $content->getText()
			: null;
	}

	public function isProtected( Title $title ): bool {
		return $this->core->getRestrictionStore()->isProtected( $title );
	}

	/** Moving or protecting a page also leaves a revision. No account and no IP address has a > in its name. */
	public function isEdited( int $pageId ): bool {
		$db = $this->db();
		$outside = new LikeValue( $db->anyString(), '>', $db->anyString() );
		return (bool)$db->newSelectQueryBuilder()
			->select( 'rev_id' )
			->from( 'revision' )
			->join( 'actor', null, 'actor_id = rev_actor' )
			->where( [ 'rev_page' => $pageId, $db->expr( 'actor_name', IExpression::NOT_LIKE, $outside ) ] )
			->lockInShareMode()
			->caller( __METHOD__ )->fetchField();
	}

	/** @return ?string Why the page must stay, as docs/protocol-faq.md names it */
	public function tie( Entry $entry ): ?string {
		$any = fn ( string $table, array $conditions ) => $this->db()->newSelectQueryBuilder()
			->select( '1' )->from( $table )->where( $conditions )->caller( self::class . '::tie' )->fetchField();
		$talk = [ 'page_namespace' => $entry->page->getNamespace() + 1, 'page_title' => $entry->page->getDBkey() ];
		return match ( true ) {
			!$this->isInFaq( $entry->page ) || $this->isEdited( $entry->pageId ) => 'edited',
			(bool)$any( 'footpath_target', [ 'fta_target' => $entry->pageId ] ) => 'answered',
			(bool)$any( 'page', $talk ) => 'discussed',
			default => null,
		};
	}

	/**
	 * Deletes a page for good, so that its title is free again. A suppression stays out of recent changes and
	 * watchlists, and the run's one log entry stands for the page's own.
	 *
	 * @return bool False if another extension forbids it
	 */
	public function erase( Entry $entry, Authority $bot ): bool {
		$page = $this->core->getWikiPageFactory()->newFromTitle( $entry->page );
		$deletion = $this->core->getDeletePageFactory()->newDeletePage( $page, $bot );
		if ( !$deletion->setSuppress( true )->forceImmediate( true )->deleteUnsafe( '' )->isGood() ) {
			return false;
		}
		$this->references->save( $entry->pageId, [] );
		$rows = [
			'logging' => [ 'log_id' => array_values( $deletion->getSuccessfulDeletionsIDs() ) ],
			'archive' => [ 'ar_namespace' => $page->getNamespace(), 'ar_title' => $page->getDBkey() ]
				+ [ 'ar_page_id' => $entry->pageId ],
		];
		foreach ( $rows as $table => $conditions ) {
			$this->db()->newDeleteQueryBuilder()
				->deleteFrom( $table )
				->where( $conditions )
				->caller( __METHOD__ )->execute();
		}
		return true;
	}

	/** Suppresses the text of the past revisions that may hold the post, and the name on the one that is the post. */
	public function hideHistory( Entry $entry ): void {
		$db = $this->db();
		[ $table, $prefix, $id ] = $entry->page ? [ 'revision', 'rev', 'rev_id' ] : [ 'archive', 'ar', 'ar_rev_id' ];
		$hide = static fn ( int $bits, array $conditions ) => $db->newUpdateQueryBuilder()
			->update( $table )
			->set( [ "{$prefix}_deleted" => new RawSQLValue(
				$db->bitOr( "{$prefix}_deleted", $bits | RevisionRecord::DELETED_RESTRICTED )
			) ] )
			->where( $conditions )
			->caller( self::class . '::hideHistory' )->execute();
		$page = $entry->page ? [ 'rev_page' => $entry->pageId ] : $this->deletedPage( $entry );
		$latest = $entry->page?->getLatestRevID( IDBAccessObject::READ_LATEST ) ?? 0;
		$since = $db->expr( $id, '>=', $entry->revision )->and( $id, '!=', $latest );
		$hide( RevisionRecord::DELETED_TEXT, [ ...$page, $since ] );
		if ( !$entry->isComment ) {
			$hide( RevisionRecord::DELETED_USER, [ $id => $entry->revision ] );
		}
		if ( $entry->page ) {
			$this->core->getHookContainer()->run( 'ArticleRevisionVisibilitySet', [ $entry->page, [], [] ] );
			$entry->page->invalidateCache();
		}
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

	private function db(): IDatabase {
		return $this->core->getConnectionProvider()->getPrimaryDatabase();
	}
}
