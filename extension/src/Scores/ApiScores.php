<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;

class ApiScores extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly ScoreStore $store,
		private readonly TopListInvalidator $topLists
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$list = static fn ( string $name ) => self::optionalList( $parameters, $name );
		[ $scores, $gone, $contributors ] = $this->validated( static fn () => [
			array_map(
				static fn ( JsonFields $score ) => PageScore::fromJson( $score, $parameters['minreaders'] ),
				$list( 'scores' )->objects( 'scores', 200 )
			),
			$list( 'gone' )->pageIds( 'gone', 1000 ),
			array_map( Contributor::fromJson( ... ), $list( 'contributors' )->objects( 'contributors', 1000 ) ),
		] );
		$this->store->saveContributors( $contributors );
		$purged = $this->topLists->around( function () use ( $scores, $gone ): void {
			$this->store->forget( $gone );
			$this->store->save( $scores );
		} );
		return [ 'purged' => $purged ];
	}

	protected function parameters(): array {
		return [
			'scores' => self::JSON,
			'gone' => self::JSON,
			'contributors' => self::JSON,
			'minreaders' => self::integer( 1, 1_000_000, Figure::MIN_READERS ),
		];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
