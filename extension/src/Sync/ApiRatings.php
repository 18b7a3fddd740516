<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;
use Wikimedia\Rdbms\IConnectionProvider;

class ApiRatings extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly IConnectionProvider $databases
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		// A replica could bring back ratings that the sidecar has just been told to erase.
		$db = $this->databases->getPrimaryDatabase();
		$after = [ 'fpr_user' => $parameters['member'], 'fpr_page' => $parameters['page'] ];
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'fpr_user', 'fpr_page', 'fpr_level', 'user_registration' ] )
			->from( 'footpath_rating' )
			->straightJoin( 'user', null, 'user_id = fpr_user' )
			->where( $db->buildComparison( '>', $after ) )
			->orderBy( array_keys( $after ) )
			->limit( $parameters['limit'] + 1 )
			->caller( __METHOD__ )->fetchResultSet();
		$ratings = [];
		foreach ( $rows as $row ) {
			$ratings[] = [
				'member' => (int)$row->fpr_user,
				'page' => (int)$row->fpr_page,
				'rating' => (int)$row->fpr_level,
				'registered' => (int)wfTimestampOrNull( TS_UNIX, $row->user_registration ),
			];
		}
		return [
			'ratings' => array_slice( $ratings, 0, $parameters['limit'] ),
			'more' => count( $ratings ) > $parameters['limit'],
		];
	}

	protected function parameters(): array {
		return [
			'member' => self::integer( 0, null, 0 ) + self::UNLOGGED,
			'page' => self::integer( 0, null, 0 ),
			'limit' => self::integer( 1, 5000, 500 ),
		];
	}
}
