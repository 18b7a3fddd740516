<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Demand\DemandStore;
use MediaWiki\Extension\Footpath\Demand\PlacedListInvalidator;
use MediaWiki\Extension\Footpath\Faq\Index\PageFollower;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Content\WikitextContent;
use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Deferred\LinksUpdate\LinksUpdate;
use MediaWiki\Deferred\SearchUpdate;
use MediaWiki\Deferred\SiteStatsUpdate;
use MediaWiki\MediaWikiServices;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Parser\ParserOutput;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Title\Title;
use RuntimeException;
use Wikimedia\Rdbms\IDBAccessObject;
use WikiPage;
use WikiRevision;

/**
 * Saves revisions as MediaWiki's own import does: under outside names, and unseen by recent changes and watchlists.
 * The FAQ's index, search and the statistics change in the same transaction. Links cannot, since their update commits.
 */
class PageWriter {

	private array $counts = [ 'edits' => 0, 'pages' => 0, 'articles' => 0 ];
	/** @var array<int,callable> By page, since only its last revision needs them */
	private array $afterCommit = [];

	public function __construct(
		private readonly MediaWikiServices $core,
		private readonly PageFollower $follower,
		private readonly Outbox $outbox,
		private readonly DemandStore $questions,
		private readonly PlacedListInvalidator $placedLists,
		private readonly int $questionNamespace
	) {
	}

	/** @param ?int $time Only for a new page */
	public function save(
		Title $title,
		string $text,
		string $source,
		string $author,
		?int $time = null
	): RevisionRecord {
		$content = new WikitextContent( $text );
		$content = $content->isRedirect() ? new WikitextContent( "<nowiki/>$text" ) : $content;
		$draft = new WikiRevision();
		$draft->setTitle( $title );
		$draft->setContent( SlotRecord::MAIN, $content );
		$draft->setTimestamp( wfTimestamp( TS_MW, $time ?? time() ) );
		$summary = wfMessage( 'footpath-import-summary' )->plaintextParams( $source );
		$draft->setComment( $summary->inContentLanguage()->text() );
		// After an interwiki prefix, the name would link to a stranger's user page on that wiki.
		$prefix = $this->core->getInterwikiLookup()->isValidInterwiki( $source ) ? "$source archive" : $source;
		$draft->setUsername( "$prefix>$author" );
		if ( !$this->core->getWikiRevisionOldRevisionImporterNoUpdates()->import( $draft ) ) {
			throw new RuntimeException( "{$title->getPrefixedText()} was changed while it was being imported" );
		}
		$page = $this->load( $title );
		$revision = $page->getRevisionRecord();
		$this->follower->follow( $page->getId(), $title, $this->render( $page ) );
		$this->outbox->addPages( $title->isTalkPage() ? [ $page->getId() ] : [] );
		( new SearchUpdate( $page->getId(), $page, $content ) )->doUpdate();
		$this->counts['edits']++;
		if ( $revision->getParentId() ) {
			$this->revised( $page );
		} else {
			$this->created( $page );
		}
		return $revision;
	}

	public function updateLinks( Title $title ): void {
		$this->render( $this->load( $title ) );
	}

	/** Leaves no redirect, log entry or revision. The page's links are to be updated next. */
	public function rename( int $pageId, Title $old, Title $new ): void {
		$db = $this->core->getConnectionProvider()->getPrimaryDatabase();
		$db->newUpdateQueryBuilder()
			->update( 'page' )
			->set( [ 'page_title' => $new->getDBkey(), 'page_touched' => $db->timestamp() ] )
			->where( [ 'page_id' => $pageId ] )
			->caller( __METHOD__ )->execute();
		$old->resetArticleID( 0 );
		$new->resetArticleID( $pageId );
		$this->core->getWatchedItemStore()->duplicateEntry( $old, $new );
		WikiPage::onArticleDelete( $old );
		WikiPage::onArticleCreate( $new );
		$page = $this->load( $new );
		( new SearchUpdate( $pageId, $page, $page->getContent() ) )->doUpdate();
		$this->outbox->addPages( [ $pageId ] );
	}

	public function deleted( int $pageId ): void {
		unset( $this->afterCommit[$pageId] );
	}

	/** Once for each request, so that the statistics' one row is locked only briefly. */
	public function finish(): void {
		foreach ( $this->afterCommit as $work ) {
			$this->core->getConnectionProvider()->getPrimaryDatabase()->onTransactionCommitOrIdle( $work, __METHOD__ );
		}
		if ( $this->counts['edits'] ) {
			SiteStatsUpdate::factory( $this->counts )->doUpdate();
			$this->placedLists->refreshAll();
		}
	}

	private function load( Title $title ): WikiPage {
		$page = $this->core->getWikiPageFactory()->newFromTitle( $title );
		$page->loadPageData( IDBAccessObject::READ_LATEST );
		return $page;
	}

	private function render( WikiPage $page ): ParserOutput {
		$revision = $page->getRevisionRecord();
		$options = ParserOptions::newFromAnon();
		$rendered = $this->core->getRevisionRenderer()->getRenderedRevision( $revision, $options );
		$output = $rendered->getRevisionParserOutput();
		$links = new LinksUpdate( $page->getTitle(), $output, (bool)$revision->getParentId(), false );
		$links->setRevisionRecord( $revision );
		$updates = [ $links ];
		$this->core->getHookContainer()->run( 'RevisionDataUpdates', [ $page->getTitle(), $rendered, &$updates ] );
		$record = $page->toPageRecord();
		$this->afterCommit[$page->getId()] = function () use ( $updates, $output, $record, $options ): void {
			$this->core->getParserCache()->save( $output, $record, $options );
			foreach ( $updates as $update ) {
				DeferredUpdates::addUpdate( $update, DeferredUpdates::PRESEND );
			}
		};
		return $output;
	}

	private function revised( WikiPage $page ): void {
		// As on a new page, this tells a rerun if the links were never updated.
		$this->core->getConnectionProvider()->getPrimaryDatabase()->newUpdateQueryBuilder()
			->update( 'page' )
			->set( [ 'page_links_updated' => null ] )
			->where( [ 'page_id' => $page->getId() ] )
			->caller( __METHOD__ )->execute();
		WikiPage::onArticleEdit( $page->getTitle(), $page->getRevisionRecord() );
	}

	private function created( WikiPage $page ): void {
		$title = $page->getTitle();
		$this->counts['pages']++;
		$this->counts['articles'] += (int)$page->isCountable();
		if ( $title->inNamespace( $this->questionNamespace ) ) {
			$this->questions->admit( $page->getId() );
		}
		// It queues a job, and a job for every page would hold up the wiki's other jobs for days.
		$backlinks = $this->core->getBacklinkCacheFactory()->getBacklinkCache( $title );
		if ( $backlinks->hasLinks( 'pagelinks' ) || $backlinks->hasLinks( 'templatelinks' ) ) {
			WikiPage::onArticleCreate( $title );
		}
	}
}
