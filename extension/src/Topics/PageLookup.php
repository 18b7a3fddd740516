<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Scores\Slice;
use MediaWiki\Extension\Footpath\Visibility\NamedPage;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Permissions\Authority;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;

/** The pages of topics, as far as a reader may see them. */
class PageLookup {

	/** Followed by a topic's id, the property of the pages that editors made its overview. */
	public const OVERVIEW = 'footpath-overview-';

	public function __construct( private readonly IConnectionProvider $databases, private readonly PageFinder $pages ) {
	}

	/**
	 * @param int[] $topicIds Lower topics
	 * @return Slice<NamedPage> Either their questions or their other pages, the most authoritative first
	 */
	public function slice(
		array $topicIds, bool $questions, Authority $reader, Paging $paging, bool $latest = false
	): Slice {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		$columns = [ 'ftm_authority', 'ftm_page' ];
		$members = $db->newSelectQueryBuilder()
			->select( $columns )
			->from( 'footpath_topic_member' )
			->where( [ 'ftm_question' => (int)$questions ] )
			->caller( __METHOD__ );
		$queries = array_map( static fn ( int $id ) => ( clone $members )->where( [ 'ftm_topic' => $id ] ), $topicIds );
		return $paging->slice( $db, $queries, $columns, function ( array $rows ) use ( $reader, $latest ): array {
			$pages = $this->pages->toOffer( $reader, array_column( $rows, 'ftm_page' ), $latest );
			return array_map( static fn ( stdClass $row ) => $pages[$row->ftm_page] ?? null, $rows );
		} );
	}

	/**
	 * @param int[] $topicIds
	 * @return array<int,NamedPage> By topic, the oldest page that editors made its overview
	 */
	public function chosenOverviews( array $topicIds, Authority $reader ): array {
		$rows = $topicIds ? iterator_to_array( $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( [ 'pp_propname', 'pp_page' ] )
			->from( 'page_props' )
			->where( [ 'pp_propname' => array_map( static fn ( int $id ) => self::OVERVIEW . $id, $topicIds ) ] )
			->orderBy( [ 'pp_propname', 'pp_page' ] )
			->caller( __METHOD__ )->fetchResultSet() ) : [];
		$pages = $this->pages->toOffer( $reader, array_column( $rows, 'pp_page' ) );
		$overviews = [];
		foreach ( $rows as $row ) {
			$overviews[(int)substr( $row->pp_propname, strlen( self::OVERVIEW ) )] ??= $pages[$row->pp_page] ?? null;
		}
		return array_filter( $overviews );
	}

	/** The editors' choice comes before the sidecar's. */
	public function overview( Topic $topic, Authority $reader ): ?NamedPage {
		return $this->chosenOverviews( [ $topic->id ], $reader )[$topic->id]
			?? $this->pages->toOffer( $reader, [ $topic->overview ] )[$topic->overview]
			?? null;
	}
}
