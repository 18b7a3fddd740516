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

	private const BATCH = 500;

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
		$known = $this->references->save( $page->getId(), [
			ReferenceStore::TARGET => $markup->targets,
			ReferenceStore::SOURCE => array_filter( [ $markup->source ] ),
			ReferenceStore::SOLUTION => array_filter( [ $markup->solution ] ),
		] );
		$this->outbox->addPages( [ $page->getId() ] );
		$added = $this->bind( [ $page->getId() ] )[$page->getId()] ?? [];
		return array_values( array_diff( $added, $known ) );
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
		foreach ( array_chunk( $this->references->referrers( $pageId, $page, $steady ), self::BATCH ) as $referrers ) {
			$this->bind( $referrers, $pageId );
		}
	}

	public function row( int $pageId ): ?stdClass {
		return $this->rows( [ $pageId ] )[$pageId] ?? null;
	}

	/** @return array<int,stdClass> */
	private function rows( array $pageIds ): array {
		return array_column( iterator_to_array( $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( [ 'fco_page', 'fco_kind', 'fco_user', 'fco_retracted', 'fco_source', 'fco_solution' ] )
			->from( 'footpath_contribution' )
			->where( [ 'fco_page' => $pageIds ] )
			->caller( __METHOD__ )->fetchResultSet() ), null, 'fco_page' );
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,int[]> The new targets of each
	 */
	private function bind( array $pageIds, int $changedPage = 0 ): array {
		$rows = $this->rows( $pageIds );
		if ( !$rows ) {
			return [];
		}
		$db = $this->databases->getPrimaryDatabase();
		[ $targets, $repointed, $changed ] = [ [], [], [] ];
		foreach ( $this->references->resolve( array_keys( $rows ) ) as $pageId => $pages ) {
			$row = $rows[$pageId];
			$suits = $row->fco_kind === Kind::Answer->value
				? $this->namespaces->isForQuestions( ... )
				: $this->namespaces->isForContributions( ... );
			$targets[$pageId] = array_keys( array_filter( $pages[ReferenceStore::TARGET], $suits ) );
			$source = (int)array_key_first( $pages[ReferenceStore::SOURCE] );
			$solution = (int)array_key_first( $pages[ReferenceStore::SOLUTION] );
			if ( $source !== (int)$row->fco_source || $solution !== (int)$row->fco_solution ) {
				$repointed["$source $solution"][] = $pageId;
				array_push( $changed, $pageId, $solution, (int)$row->fco_solution );
			} elseif ( $source && $source === $changedPage ) {
				// A source's text is part of what the sidecar reads as this page.
				$changed[] = $pageId;
			}
		}
		foreach ( $repointed as $pair => $alike ) {
			$db->newUpdateQueryBuilder()
				->update( 'footpath_contribution' )
				->set( array_combine( [ 'fco_source', 'fco_solution' ], sscanf( $pair, '%d %d' ) ) )
				->where( [ 'fco_page' => $alike ] )
				->caller( __METHOD__ )->execute();
		}
		$added = ( new TargetStore( $db ) )->replace( $targets );
		$this->outbox->addPages( array_unique( array_filter( [ ...$changed, ...array_keys( $added ) ] ) ) );
		return $added;
	}
}
