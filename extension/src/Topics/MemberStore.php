<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Which pages belong to which topics. */
class MemberStore {

	private const BATCH = 500;

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/**
	 * @param int[] $pageIds
	 * @return array<int,Membership> For those that have one
	 */
	public function held( array $pageIds ): array {
		$rows = $pageIds ? $this->query()
			->select( [ 'ftm_page', 'ftm_topic', 'ftm_authority', 'ftm_question' ] )
			->where( [ 'ftm_page' => $pageIds ] )
			->orderBy( [ 'ftm_main DESC', 'ftm_topic' ] )
			->caller( __METHOD__ )->fetchResultSet() : [];
		$held = [];
		foreach ( $rows as $row ) {
			$id = (int)$row->ftm_page;
			$topics = [ ...$held[$id]->topics ?? [], (int)$row->ftm_topic ];
			$held[$id] = new Membership( $id, $topics, (int)$row->ftm_authority, (bool)$row->ftm_question );
		}
		return $held;
	}

	/** @param array<int,?Membership> $members By page. Null takes it out of all topics. */
	public function save( array $members ): void {
		$db = $this->databases->getPrimaryDatabase();
		foreach ( array_chunk( $members, self::BATCH, true ) as $batch ) {
			$db->newDeleteQueryBuilder()
				->deleteFrom( 'footpath_topic_member' )
				->where( [ 'ftm_page' => array_keys( $batch ) ] )
				->caller( __METHOD__ )->execute();
			$rows = array_merge( ...array_map( self::rows( ... ), array_values( array_filter( $batch ) ) ) );
			if ( $rows ) {
				$db->newInsertQueryBuilder()
					->insertInto( 'footpath_topic_member' )
					->rows( $rows )
					->caller( __METHOD__ )->execute();
			}
		}
	}

	/**
	 * @param int[] $topicIds
	 * @return int[] The pages whose main topic is one of them
	 */
	public function pagesMainlyIn( array $topicIds ): array {
		return $topicIds ? array_map( 'intval', $this->query()
			->select( 'ftm_page' )
			->where( [ 'ftm_topic' => $topicIds, 'ftm_main' => 1 ] )
			->caller( __METHOD__ )->fetchFieldValues() ) : [];
	}

	/** @return array<int,int> Each page's main topic, by rising id */
	public function mainTopicsAfter( int $pageId, int $limit ): array {
		$rows = $this->query()
			->select( [ 'ftm_page', 'ftm_topic' ] )
			->where( [ 'ftm_main' => 1, $this->databases->getPrimaryDatabase()->expr( 'ftm_page', '>', $pageId ) ] )
			->orderBy( 'ftm_page' )
			->limit( $limit )
			->caller( __METHOD__ )->fetchResultSet();
		return array_map( 'intval', array_column( iterator_to_array( $rows ), 'ftm_topic', 'ftm_page' ) );
	}

	private function query(): SelectQueryBuilder {
		return $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()->from( 'footpath_topic_member' );
	}

	/** @return array[] */
	private static function rows( Membership $member ): array {
		return array_map( static fn ( int $topic ) => [
			'ftm_page' => $member->pageId,
			'ftm_topic' => $topic,
			'ftm_main' => (int)( $topic === $member->topics[0] ),
			'ftm_question' => (int)$member->question,
			'ftm_authority' => $member->authority,
		], $member->topics );
	}
}
