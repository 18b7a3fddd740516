<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;

/** Takes a trial's lists and its result. A final result deletes all that it was computed from. */
class ApiPublish extends ApiSync {

	private const MAX_PAGES = 500;
	private const MAX_LENGTH = 24;

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly TrialStore $trials,
		private readonly ArmStore $lists,
		private readonly ExposureStore $exposures
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		[ $lists, $gone, $result ] = $this->validated( static fn () => [
			self::lists( self::optionalList( $parameters, 'lists' )->objects( 'lists', self::MAX_PAGES ) ),
			self::optionalList( $parameters, 'gone' )->pageIds( 'gone', self::MAX_PAGES ),
			$parameters['result'] === '' ? null : new Result( $parameters['result'] ),
		] );
		$trial = $this->trials->unsettled()[$parameters['trial']] ?? null;
		if ( !$trial ) {
			return [ 'taken' => false ];
		}
		$this->lists->replace( $trial, $lists );
		$this->lists->remove( $trial, $gone );
		if ( $result ) {
			$this->trials->saveResult( $trial, $result, $parameters['result'] );
		}
		if ( $result?->isFinal() ) {
			$this->lists->remove( $trial );
			$this->exposures->removeTrial( $trial );
		}
		return [ 'taken' => true ];
	}

	/**
	 * @param JsonFields[] $objects
	 * @return array<int,int[][]>
	 */
	private static function lists( array $objects ): array {
		$lists = [];
		foreach ( $objects as $object ) {
			$lists[$object->pageId( 'page' )] = array_map(
				static fn ( string $arm ) => $object->pageIds( $arm, self::MAX_LENGTH ),
				[ 'learned', 'rival', 'random' ]
			);
		}
		return $lists;
	}

	protected function parameters(): array {
		return [
			'trial' => self::integer( 0, Trial::MAX_ID, 0 ),
			'lists' => self::JSON,
			'gone' => self::JSON,
			'result' => self::JSON,
		];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
