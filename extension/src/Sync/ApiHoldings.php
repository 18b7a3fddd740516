<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Interests\HistoryEraser;
use MediaWiki\Extension\Footpath\Recording\ReaderScreen;
use MediaWiki\Extension\Footpath\Schema\Tables;
use Wikimedia\ParamValidator\ParamValidator;
use Wikimedia\Rdbms\IConnectionProvider;

/** Lists what the wiki holds, for a sidecar whose own record of that is lost or out of date. */
class ApiHoldings extends ApiSync {

	/** Each kind with its table, the columns of its key, further columns, and conditions. */
	private const KINDS = [
		'scores' => [ 'footpath_score', [ 'fpsc_page' ], [], [] ],
		'contributors' => [ 'footpath_contributor', [ 'fpcr_user' ], [], [] ],
		'answers' => [ 'footpath_standing', [ 'fst_page' ], [], [] ],
		'questions' => [ 'footpath_question', [ 'fqu_page' ], [ 'fqu_group' ], [ 'fqu_ranked' => 1 ] ],
		'topics' => [ 'footpath_topic_member', [ 'ftm_page' ], [], [ 'ftm_main' => 1 ] ],
		'filings' => [ 'footpath_filing', [ 'ffi_page' ], [], [] ],
		'corrections' => [ 'footpath_interest', [ 'fpi_user', 'fpi_page' ], [ 'fpi_level' ], [] ],
		'erased' =>
			[ 'user_properties', [ 'up_user' ], [ 'up_value' ], [ 'up_property' => ReaderScreen::ERASED_PREFERENCE ] ],
		'removed' => [
			'user_properties', [ 'up_user' ], [ 'up_value' ], [ 'up_property' => HistoryEraser::REMOVED_PREFERENCE ],
		],
	];

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly IConnectionProvider $databases
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		[ $table, $key, $others, $conditions ] = self::KINDS[$parameters['kind']];
		$after = array_combine( $key, array_slice( [ $parameters['after'], $parameters['page'] ], 0, count( $key ) ) );
		$db = $this->databases->getPrimaryDatabase();
		$found = $db->newSelectQueryBuilder()
			->select( [ ...$key, ...$others ] )
			->from( $table )
			->where( [ $db->buildComparison( '>', $after ), ...$conditions ] )
			->orderBy( $key )
			->limit( $parameters['limit'] + 1 )
			->caller( __METHOD__ )->fetchResultSet();
		$rows = [];
		foreach ( $found as $row ) {
			$rows[] = array_map( 'intval', array_values( (array)$row ) );
		}
		return [
			'rows' => array_slice( $rows, 0, $parameters['limit'] ),
			'more' => count( $rows ) > $parameters['limit'],
		];
	}

	protected function parameters(): array {
		return [
			'kind' =>
				[ ParamValidator::PARAM_TYPE => array_keys( self::KINDS ), ParamValidator::PARAM_DEFAULT => 'scores' ],
			'after' => self::integer( 0, null, 0 ) + self::UNLOGGED,
			'page' => self::integer( 0, null, 0 ),
			'limit' => self::integer( 1, 5000, 500 ),
		];
	}
}
