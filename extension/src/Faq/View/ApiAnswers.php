<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;
use Wikimedia\Rdbms\IConnectionProvider;

/** Takes the order and the disputes that the sidecar has worked out. */
class ApiAnswers extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly IConnectionProvider $databases
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		[ $rows, $gone ] = $this->validated( static fn () => [
			array_map(
				self::row( ... ),
				JsonFields::fromParameter( 'standings', $parameters['standings'] ?: '[]' )->objects( 'standings', 200 )
			),
			JsonFields::fromParameter( 'gone', $parameters['gone'] ?: '[]' )->pageIds( 'gone', 1000 ),
		] );
		$db = $this->databases->getPrimaryDatabase();
		if ( $gone ) {
			$db->newDeleteQueryBuilder()
				->deleteFrom( 'footpath_standing' )
				->where( [ 'fst_page' => $gone ] )
				->caller( __METHOD__ )->execute();
		}
		if ( $rows ) {
			$db->newReplaceQueryBuilder()
				->replaceInto( 'footpath_standing' )
				->uniqueIndexFields( 'fst_page' )
				->rows( $rows )
				->caller( __METHOD__ )->execute();
		}
		return [ 'stored' => count( $rows ) ];
	}

	private static function row( JsonFields $standing ): array {
		return [
			'fst_page' => $standing->pageId( 'page' ),
			'fst_dispute' => $standing->oneOf( 'dispute', '', 'disputed', 'undecided' ),
			'fst_rests_on' => $standing->int( 'restsOn', 0, 0xFFFFFFFF ),
			'fst_attached' => json_encode( array_map(
				static fn ( JsonFields $one ) =>
					[ $one->pageId( 'page' ), $one->flag( 'weak' ), $one->flag( 'fresh' ) ],
				$standing->objects( 'attached', 500 )
			) ),
		];
	}

	protected function parameters(): array {
		return [ 'standings' => self::JSON, 'gone' => self::JSON ];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
