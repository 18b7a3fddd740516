<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** The names that readers see. A hidden topic has none, nor have the topics below it. */
class TopicNames {

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/**
	 * @param int[] $ids
	 * @return array<int,string> By id
	 */
	public function of( array $ids ): array {
		return $ids ? self::names( $this->shown()->andWhere( [ 'fto_id' => array_values( $ids ) ] ) ) : [];
	}

	/** @return array<int,string> The page's main topic under its id, or nothing */
	public function mainOf( int $pageId ): array {
		return self::names( $this->shown()
			->join( 'footpath_topic_member', null, 'ftm_topic = fto_id' )
			->andWhere( [ 'ftm_page' => $pageId, 'ftm_main' => 1 ] ) );
	}

	private function shown(): SelectQueryBuilder {
		return $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( [ 'fto_id', 'fto_name', 'chosen' => 'own.ftc_name' ] )
			->from( 'footpath_topic' )
			->leftJoin( 'footpath_topic_choice', 'own', 'own.ftc_topic = fto_id' )
			->leftJoin( 'footpath_topic_choice', 'above', 'above.ftc_topic = fto_parent' )
			->where( [ 'own.ftc_hidden' => [ 0, null ], 'above.ftc_hidden' => [ 0, null ] ] );
	}

	/** @return array<int,string> */
	private static function names( SelectQueryBuilder $query ): array {
		$names = [];
		foreach ( $query->caller( __METHOD__ )->fetchResultSet() as $row ) {
			$names[$row->fto_id] = (string)$row->chosen === '' ? $row->fto_name : $row->chosen;
		}
		return $names;
	}
}
