<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;
use Wikimedia\Rdbms\IConnectionProvider;

class ApiImportance extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly IConnectionProvider $databases,
		private readonly RoundStore $rounds
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		// A replica could bring back ratings that the sidecar has just been told to erase.
		$db = $this->databases->getPrimaryDatabase();
		$after = [ 'fim_user' => $parameters['member'], 'fim_page' => $parameters['page'] ];
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'fim_user', 'fim_page', 'fim_level', 'fim_time', 'user_registration' ] )
			->from( 'footpath_importance' )
			->straightJoin( 'user', null, 'user_id = fim_user' )
			->where( $db->buildComparison( '>', $after ) )
			->orderBy( array_keys( $after ) )
			->limit( $parameters['limit'] + 1 )
			->caller( __METHOD__ )->fetchResultSet();
		$ratings = [];
		foreach ( $rows as $row ) {
			$ratings[] = [
				'member' => (int)$row->fim_user,
				'page' => (int)$row->fim_page,
				'rating' => (int)$row->fim_level,
				'rated' => (int)$row->fim_time,
				'registered' => (int)wfTimestampOrNull( TS_UNIX, $row->user_registration ),
			];
		}
		return [
			'ratings' => array_slice( $ratings, 0, $parameters['limit'] ),
			'more' => count( $ratings ) > $parameters['limit'],
			'round' => $this->rounds->start( latest: true ),
		];
	}

	protected function parameters(): array {
		return [
			'member' => self::integer( 0, null, 0 ),
			'page' => self::integer( 0, null, 0 ),
			'limit' => self::integer( 1, 5000, 500 ),
		];
	}
}
