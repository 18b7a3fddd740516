<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Interests\Statement;
use MediaWiki\Title\Title;
use MediaWiki\User\UserIdentity;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Members' ratings of importance. Every method is about one member. */
class ImportanceStore {

	/** How long a chain of merges is followed. */
	private const MAX_REDIRECTS = 5;

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** @return array<int,Statement> Of the question and those merged into it, by page. The first, the latest, counts. */
	public function of( UserIdentity $member, Title $question, bool $latest = false ): array {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'fim_page', 'fim_level', 'fim_time' ] )
			->from( 'footpath_importance' )
			->where( [ 'fim_user' => $member->getId(), 'fim_page' => self::withMerged( $db, $question ) ] )
			->orderBy( [ 'fim_time', 'fim_page' ], SelectQueryBuilder::SORT_DESC )
			->caller( __METHOD__ )->fetchResultSet();
		$ratings = [];
		foreach ( $rows as $row ) {
			$ratings[$row->fim_page] = new Statement( (int)$row->fim_level, (int)$row->fim_time );
		}
		return $ratings;
	}

	public function save( UserIdentity $member, int $pageId, Statement $rating ): void {
		$values = [ 'fim_level' => $rating->level, 'fim_time' => $rating->time ];
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( 'footpath_importance' )
			->row( [ 'fim_user' => $member->getId(), 'fim_page' => $pageId ] + $values )
			->onDuplicateKeyUpdate()
			->uniqueIndexFields( [ 'fim_user', 'fim_page' ] )
			->set( $values )
			->caller( __METHOD__ )->execute();
	}

	/** @return bool Whether there was one */
	public function remove( UserIdentity $member, int $pageId ): bool {
		return $this->delete( [ 'fim_user' => $member->getId(), 'fim_page' => $pageId ] );
	}

	public function removeAll( UserIdentity $member ): void {
		$this->delete( [ 'fim_user' => $member->getId() ] );
	}

	private function delete( array $key ): bool {
		$db = $this->databases->getPrimaryDatabase();
		$db->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_importance' )
			->where( $key )
			->caller( __METHOD__ )->execute();
		return $db->affectedRows() > 0;
	}

	/** @return int[] */
	private static function withMerged( IReadableDatabase $db, Title $question ): array {
		$namespace = $question->getNamespace();
		$found = $targets = [ $question->getId() => $question->getDBkey() ];
		for ( $step = 0; $targets && $step < self::MAX_REDIRECTS; $step++ ) {
			$rows = $db->newSelectQueryBuilder()
				->select( [ 'page_id', 'page_title' ] )
				->from( 'redirect' )
				->join( 'page', null, 'page_id = rd_from' )
				->where( [
					'rd_namespace' => $namespace,
					'rd_title' => array_values( $targets ),
					'rd_interwiki' => [ '', null ],
					'page_namespace' => $namespace,
				] )
				->caller( __METHOD__ )->fetchResultSet();
			$targets = array_diff_key( array_column( iterator_to_array( $rows ), 'page_title', 'page_id' ), $found );
			$found += $targets;
		}
		return array_keys( $found );
	}
}
