<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Page\PageIdentity;
use MediaWiki\Page\PageReference;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\RevisionRecord;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IDBAccessObject;

/** Keeps footpath_contribution and footpath_target true to the pages, and tells the sidecar what changed in them. */
class Indexer {

	public function __construct(
		private readonly Namespaces $namespaces,
		private readonly IConnectionProvider $databases,
		private readonly ReferenceStore $references,
		private readonly RevisionLookup $revisions,
		private readonly Outbox $outbox
	) {
	}

	/** @return int[] The targets that the page did not have before, nor before it was redirected or deleted */
	public function index( PageIdentity $page, Markup $markup ): array {
		$first = $this->revisions->getFirstRevision( $page, IDBAccessObject::READ_LATEST );
		if ( !$first ) {
			return [];
		}
		$values = [
			'fco_kind' => $markup->kind->value,
			'fco_user' => $first->getUser( RevisionRecord::RAW )?->getId() ?? 0,
			'fco_time' => (int)wfTimestamp( TS_UNIX, $first->getTimestamp() ),
			'fco_revision' => $first->getId(),
			'fco_retracted' => (int)$markup->retracted,
			'fco_section' => mb_strcut( $markup->source?->getFragment() ?? '', 0, 255 ),
		];
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( 'footpath_contribution' )
			->row( [ 'fco_page' => $page->getId() ] + $values )
			->onDuplicateKeyUpdate()
			->uniqueIndexFields( 'fco_page' )
			->set( $values )
			->caller( __METHOD__ )->execute();
		$known = array_filter(
			$this->references->rows( $page->getId() ),
			static fn ( stdClass $row ) => $row->frf_role === ReferenceStore::TARGET
		);
		$this->references->save( $page->getId(), [
			ReferenceStore::TARGET => $markup->targets,
			ReferenceStore::SOURCE => array_filter( [ $markup->source ] ),
			ReferenceStore::SOLUTION => array_filter( [ $markup->solution ] ),
		] );
		$this->outbox->addPages( [ $page->getId() ] );
		return array_values( array_diff( $this->bind( $page->getId() ), array_column( $known, 'frf_resolved' ) ) );
	}

	public function remove( int $pageId ): void {
		$row = $this->row( $pageId );
		if ( !$row ) {
			return;
		}
		foreach ( [ 'footpath_contribution' => 'fco_page', 'footpath_target' => 'fta_page' ] as $table => $column ) {
			$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
				->deleteFrom( $table )
				->where( [ $column => $pageId ] )
				->caller( __METHOD__ )->execute();
		}
		$this->outbox->addPages( array_filter( [ $pageId, (int)$row->fco_solution ] ) );
	}

	/** After any page was made, edited, moved or deleted. */
	public function rebindReferrers( int $pageId, PageReference $page, bool $steady ): void {
		foreach ( $this->references->referrers( $pageId, $page, $steady ) as $referrer ) {
			$this->bind( $referrer, $pageId );
		}
	}

	public function row( int $pageId ): ?stdClass {
		return $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( [ 'fco_kind', 'fco_user', 'fco_retracted', 'fco_source', 'fco_solution' ] )
			->from( 'footpath_contribution' )
			->where( [ 'fco_page' => $pageId ] )
			->caller( __METHOD__ )->fetchRow() ?: null;
	}

	/** @return int[] The new targets */
	private function bind( int $pageId, int $changedPage = 0 ): array {
		$row = $this->row( $pageId );
		if ( !$row ) {
			return [];
		}
		$pages = $this->references->resolve( $pageId );
		$suits = $row->fco_kind === Kind::Answer->value
			? $this->namespaces->isForQuestions( ... )
			: $this->namespaces->isForContributions( ... );
		$targets = array_keys( array_filter( $pages[ReferenceStore::TARGET], $suits ) );
		[ $added, $dropped ] = $this->saveTargets( $pageId, $targets );
		$source = (int)array_key_first( $pages[ReferenceStore::SOURCE] );
		$solution = (int)array_key_first( $pages[ReferenceStore::SOLUTION] );
		// A source's text is part of what the sidecar reads as this page.
		$changed = $added || $dropped || ( $source && $source === $changedPage ) ? [ $pageId ] : [];
		if ( $source !== (int)$row->fco_source || $solution !== (int)$row->fco_solution ) {
			$this->databases->getPrimaryDatabase()->newUpdateQueryBuilder()
				->update( 'footpath_contribution' )
				->set( [ 'fco_source' => $source, 'fco_solution' => $solution ] )
				->where( [ 'fco_page' => $pageId ] )
				->caller( __METHOD__ )->execute();
			$changed = [ $pageId, $solution, (int)$row->fco_solution ];
		}
		$this->outbox->addPages( array_unique( array_filter( $changed ) ) );
		return $added;
	}

	/**
	 * @param int[] $targets
	 * @return array{int[],int[]} Those added and those dropped
	 */
	private function saveTargets( int $pageId, array $targets ): array {
		$db = $this->databases->getPrimaryDatabase();
		$before = $db->newSelectQueryBuilder()
			->select( 'fta_target' )
			->from( 'footpath_target' )
			->where( [ 'fta_page' => $pageId ] )
			->caller( __METHOD__ )->fetchFieldValues();
		$added = array_values( array_diff( $targets, $before ) );
		$dropped = array_values( array_map( 'intval', array_diff( $before, $targets ) ) );
		if ( $dropped ) {
			$db->newDeleteQueryBuilder()
				->deleteFrom( 'footpath_target' )
				->where( [ 'fta_page' => $pageId, 'fta_target' => $dropped ] )
				->caller( __METHOD__ )->execute();
		}
		if ( $added ) {
			$db->newInsertQueryBuilder()
				->insertInto( 'footpath_target' )
				->ignore()
				->rows( array_map( static fn ( int $id ) => [ 'fta_page' => $pageId, 'fta_target' => $id ], $added ) )
				->caller( __METHOD__ )->execute();
		}
		return [ $added, $dropped ];
	}
}
