<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use MediaWiki\Content\TextContent;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Extension\Footpath\Notices\Kind as NoticeKind;
use MediaWiki\Extension\Footpath\Notices\Notice;
use MediaWiki\Extension\Footpath\Notices\Notifier;
use MediaWiki\Extension\Footpath\Notices\Response;
use MediaWiki\Extension\Footpath\Pseudonyms\Owners;
use MediaWiki\Page\PageReference;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Revision\RevisionStore;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IDBAccessObject;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Tells authors what others have done with their contributions. The notices name pages, and never people. */
class Herald {

	/** An import, a restored page or a changed template is no news. */
	private const NEWS_SECONDS = 3600;
	private const MAX_LINKS = 50;
	/** As far as MediaWiki looks for a manual revert. */
	private const COMPARED_REVISIONS = 15;

	public function __construct(
		private readonly Namespaces $namespaces,
		private readonly IConnectionProvider $databases,
		private readonly RevisionStore $revisions,
		private readonly Owners $owners,
		private readonly Notifier $notifier
	) {
	}

	/** @param int[] $targets */
	public function responded( int $pageId, Kind $kind, array $targets ): void {
		$revision = $targets ? $this->revisions->getRevisionByPageId( $pageId, 0, IDBAccessObject::READ_LATEST ) : null;
		if ( $this->isNews( $revision ) ) {
			$this->tell( $kind->value, [ 'fco_page' => $targets ], self::editor( $revision ), $pageId, 0 );
		}
	}

	/** @param PageReference[] $links Those that the revision added */
	public function linked( ?RevisionRecord $revision, array $links ): void {
		$db = $this->databases->getPrimaryDatabase();
		$titles = [];
		foreach ( $links as $link ) {
			if ( $this->namespaces->isForContributions( $link->getNamespace() ) ) {
				$titles[] = $db->expr( 'page_namespace', '=', $link->getNamespace() )
					->and( 'page_title', '=', $link->getDBkey() );
			}
		}
		if ( !$titles || !$this->isNews( $revision ) ) {
			return;
		}
		$page = Title::newFromPageIdentity( $revision->getPage() );
		// A comment links back to what it is about, and a response has a notice of its own.
		if ( !$page->isTalkPage() && !$page->isRedirect() ) {
			$targets = $db->newSelectQueryBuilder()
				->select( 'fta_target' )
				->from( 'footpath_target' )
				->where( [ 'fta_page' => $page->getId() ] )
				->caller( __METHOD__ )->fetchFieldValues();
			$linked = [
				$db->orExpr( array_slice( $titles, 0, self::MAX_LINKS ) ),
				$db->expr( 'fco_page', '!=', [ $page->getId(), ...$targets ] ),
			];
			$this->tell( 'link', $linked, self::editor( $revision ), $page->getId(), 0 );
		}
	}

	public function commented( int $pageId, int $commenterId, int $talkRevisionId ): void {
		$revision = $this->revisions->getRevisionById( $talkRevisionId, IDBAccessObject::READ_LATEST );
		if ( $revision ) {
			$this->tell( 'comment', [ 'fco_page' => $pageId ], $commenterId, $revision->getPageId(), $talkRevisionId );
		}
	}

	/** A topic from Special:Comment comes this way too, and makes one notice because the key is the same. */
	public function talkEdited( int $pageId, RevisionRecord $revision ): void {
		$before = $this->revisions->getPreviousRevision( $revision, IDBAccessObject::READ_LATEST );
		if ( self::countTopics( $revision ) > self::countTopics( $before ) && $this->isNews( $revision ) ) {
			$this->commented( $pageId, self::editor( $revision ), $revision->getId() );
		}
	}

	private function tell( string $how, array $which, int $actorId, int $byPageId, int $revisionId ): void {
		$rows = $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( [ 'fco_page', 'fco_user' ] )
			->from( 'footpath_contribution' )
			->join( 'page', null, 'page_id = fco_page' )
			->where( $which )
			->caller( __METHOD__ )->fetchResultSet();
		$authors = array_map( 'intval', array_column( iterator_to_array( $rows ), 'fco_user', 'fco_page' ) );
		$people = $this->owners->recipients( [ $actorId, ...$authors ] );
		$notices = [];
		foreach ( $authors as $pageId => $authorId ) {
			if ( $authorId && $people[$authorId] !== $people[$actorId] ) {
				$news = new Response( $how, $pageId, $byPageId, $revisionId );
				$key = "$how/$pageId/$byPageId/$revisionId";
				$notices[] = new Notice( $key, NoticeKind::Response, $authorId, $news, 1 );
			}
		}
		$this->notifier->add( $notices );
	}

	private function isNews( ?RevisionRecord $revision ): bool {
		return $revision
			&& (int)wfTimestamp( TS_UNIX, $revision->getTimestamp() ) > time() - self::NEWS_SECONDS
			&& !$this->restores( $revision );
	}

	/** Whether it brings back one of the last few texts. A move only repeats the last one. */
	private function restores( RevisionRecord $revision ): bool {
		$db = $this->databases->getPrimaryDatabase();
		$rows = !$revision->getParentId() ? [] : $this->revisions->newSelectQueryBuilder( $db )
			->joinComment()
			->where( [ 'rev_page' => $revision->getPageId(), $db->expr( 'rev_id', '!=', $revision->getId() ) ] )
			->orderBy( [ 'rev_timestamp', 'rev_id' ], SelectQueryBuilder::SORT_DESC )
			->limit( self::COMPARED_REVISIONS )
			->caller( __METHOD__ )->fetchResultSet();
		$same = [];
		foreach ( $rows as $row ) {
			$earlier = $this->revisions->newRevisionFromRow( $row, IDBAccessObject::READ_LATEST, $revision->getPage() );
			if ( $earlier->hasSameContent( $revision ) ) {
				$same[] = $earlier->getId();
			}
		}
		return $same && !in_array( $revision->getParentId(), $same, true );
	}

	private static function countTopics( ?RevisionRecord $revision ): int {
		$content = $revision?->getContent( SlotRecord::MAIN, RevisionRecord::RAW );
		return $content instanceof TextContent ? (int)preg_match_all( '/^==[^=\n].*==\h*$/m', $content->getText() ) : 0;
	}

	private static function editor( RevisionRecord $revision ): int {
		return $revision->getUser( RevisionRecord::RAW )?->getId() ?? 0;
	}
}
