<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Faq\Index\ReferenceStore;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Content\WikitextContent;
use MediaWiki\MediaWikiServices;
use MediaWiki\Permissions\Authority;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IDatabase;
use Wikimedia\Rdbms\IDBAccessObject;

/** What people have done with imported pages, and the means to take such pages out again. */
class Pages {

	public function __construct(
		private readonly MediaWikiServices $core,
		private readonly Settings $settings,
		private readonly ReferenceStore $references,
		private readonly History $history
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

	/** @return ?string Why the page must stay, as docs/protocol-faq.md names it */
	public function tie( Entry $entry ): ?string {
		$any = fn ( string $table, array $conditions ) => $this->db()->newSelectQueryBuilder()
			->select( '1' )->from( $table )->where( $conditions )->caller( self::class . '::tie' )->fetchField();
		$talk = [ 'page_namespace' => $entry->page->getNamespace() + 1, 'page_title' => $entry->page->getDBkey() ];
		return match ( true ) {
			$this->history->isEdited( $entry->pageId ) => 'edited',
			$entry->isCategory && Categories::hasMembers( $entry->page ) => 'used',
			!$entry->isCategory && !$this->isInFaq( $entry->page ) => 'edited',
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

	/** @return Title[] The pages that link to it, or name it in the FAQ's markup */
	public function naming( Title $title ): array {
		$naming = array_map(
			Title::newFromID( ... ),
			$this->references->referrers( $title->getId(), $title, false )
		);
		$backlinks = $this->core->getBacklinkCacheFactory()->getBacklinkCache( $title );
		foreach ( [ 'pagelinks', 'templatelinks' ] as $kind ) {
			foreach ( $backlinks->getLinkPages( $kind ) as $page ) {
				$naming[] = Title::newFromPageIdentity( $page );
			}
		}
		return array_filter( $naming );
	}

	private function db(): IDatabase {
		return $this->core->getConnectionProvider()->getPrimaryDatabase();
	}
}
