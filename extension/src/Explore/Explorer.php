<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

use MediaWiki\Extension\Footpath\Service\ServiceConnection;
use MediaWiki\Extension\Footpath\Visibility\NamedPage;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Permissions\Authority;
use MediaWiki\Revision\RevisionRecord;
use Wikimedia\Rdbms\IConnectionProvider;

/** Asks the service, and keeps from a reader all that came from pages or revisions that they may not see. */
class Explorer {

	public const LIMIT = 10;

	private const MAX_ASKS = 3;
	private const MAX_BARRED = 500;

	public function __construct(
		private readonly ServiceConnection $connection,
		private readonly PageFinder $pages,
		private readonly BranchScreen $branches,
		private readonly IConnectionProvider $databases
	) {
	}

	/** @return ?Findings Null while the service is away or has learned nothing */
	public function find( Authority $reader, Search $search ): ?Findings {
		$barred = [];
		for ( $asked = 1; true; $asked++ ) {
			$answer = $this->ask( $search->query, $barred );
			if ( !$answer ) {
				return null;
			}
			$ids = self::pageIds( array_column( $answer->hits, 'id' ) );
			$pages = $this->pages->toOffer( $reader, [ ...$ids, ...self::pageIds( array_keys( $answer->sources ) ) ] );
			$badSources = $this->badSources( $answer->sources, $pages );
			// A gap in the results would tell that a restricted page holds the words.
			$hidden = array_unique( [ ...array_diff( $ids, array_keys( $pages ) ), ...$badSources ] );
			$barred = array_values( array_unique( [ ...$barred, ...$hidden ] ) );
			if ( !$hidden || $asked === self::MAX_ASKS || count( $barred ) > self::MAX_BARRED ) {
				return $this->findings( $reader, $answer, $pages, !$hidden );
			}
		}
	}

	/** @param int[] $barred */
	private function ask( Query $query, array $barred ): ?Answer {
		return $this->connection->ask( '/explore', [
			'text' => $query->text,
			'relevant' => $query->relevant,
			'notRelevant' => $query->notRelevant,
			'barred' => $barred,
			'weights' => [
				'query' => $query->weights['wquery'] / 100,
				'relevant' => $query->weights['wrelevant'] / 100,
				'notRelevant' => $query->weights['wnotrelevant'] / 100,
			],
			'branch' => $query->branch,
			'removed' => $query->removed,
			'sense' => $query->sense,
			'offset' => $query->offset,
			'limit' => self::LIMIT,
		], Answer::read( ... ), patient: true, circuit: 'explore' );
	}

	/**
	 * @param array<int,int> $sources Revisions by page
	 * @param array<int,NamedPage> $pages
	 * @return int[] Those that are hidden from the reader, or whose revision is
	 */
	private function badSources( array $sources, array $pages ): array {
		$doubtful = [];
		foreach ( self::pageIds( array_keys( $sources ) ) as $id ) {
			if ( ( $pages[$id] ?? null )?->title->getLatestRevID() !== $sources[$id] ) {
				$doubtful[$id] = $sources[$id];
			}
		}
		$older = array_values( array_intersect_key( $doubtful, $pages ) );
		if ( $older ) {
			$db = $this->databases->getReplicaDatabase();
			$doubtful = array_diff( $doubtful, $db->newSelectQueryBuilder()
				->select( 'rev_id' )
				->from( 'revision' )
				->where( [ 'rev_id' => $older, $db->bitAnd( 'rev_deleted', RevisionRecord::DELETED_TEXT ) . ' = 0' ] )
				->caller( __METHOD__ )->fetchFieldValues() );
		}
		return array_keys( $doubtful );
	}

	/** @param array<int,NamedPage> $pages */
	private function findings( Authority $reader, Answer $answer, array $pages, bool $clean ): Findings {
		$results = [];
		foreach ( $answer->hits as $hit ) {
			$page = $pages[$hit->id] ?? null;
			$current = $page?->title->getLatestRevID() === $hit->revision;
			$results[$hit->id] = match ( true ) {
				Document::isOutside( $hit->id ) => $hit->asOutsideDocument(),
				$page === null => null,
				default => Document::ofPage( $page->title, $current ? $hit->snippet : [ $page->description ] ),
			};
		}
		$all = [ ...$answer->path, ...$answer->children, ...$answer->suggested ];
		$names = $this->branches->names( $reader, array_column( $all, 'name', 'key' ) );
		$named = static fn ( array $branches ) => array_values( array_map(
			static fn ( Branch $branch ) => new Branch( $branch->key, $names[$branch->key], $branch->pages ),
			array_filter( $branches, static fn ( Branch $branch ) => isset( $names[$branch->key] ) )
		) );
		return new Findings(
			array_filter( $results ),
			$answer->more && ( $clean || array_filter( $results ) ),
			$clean ? $answer->added : [],
			$named( $answer->path ),
			$named( $answer->children ),
			$clean ? $named( $answer->suggested ) : [],
			$clean ? $answer->senses : []
		);
	}

	/**
	 * @param int[] $ids
	 * @return int[] Without those of outside documents
	 */
	private static function pageIds( array $ids ): array {
		return array_filter( $ids, static fn ( int $id ) => !Document::isOutside( $id ) );
	}
}
