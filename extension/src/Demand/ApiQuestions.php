<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;

class ApiQuestions extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly DemandStore $questions,
		private readonly GroupStore $groups,
		private readonly UnreachedStore $unreached,
		private readonly MissedSearchStore $searches,
		private readonly PlacedListInvalidator $placedLists
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$given = static fn ( string $name ) =>
			$parameters[$name] === '' ? null : JsonFields::fromParameter( $name, $parameters[$name] );
		[ $questions, $gone, $groups, $unreached ] = $this->validated( static fn () => [
			array_map( Demand::fromJson( ... ), $given( 'questions' )?->objects( 'questions', 500 ) ?? [] ),
			$given( 'gone' )?->pageIds( 'gone', 1000 ) ?? [],
			$given( 'groups' )?->list( 'groups', 200, static fn ( JsonFields $item, string $label ) => [
				$item->object( $label )->int( 'id', 1, 0x7FFFFFFF ),
				$item->object( $label )->text( 'name', 1024 ),
			] ),
			$given( 'unreached' )?->pageIds( 'unreached', 500 ),
		] );
		$refreshed = $this->placedLists->around( function () use ( $questions, $gone, $groups ): void {
			$this->questions->replace( $questions, $gone );
			if ( $groups !== null ) {
				$this->groups->replace( array_column( $groups, 1, 0 ) );
			}
		} );
		if ( $unreached !== null ) {
			$this->unreached->replace( $unreached );
		}
		// On a quiet wiki no search may come to clear out the old ones.
		$this->searches->expire();
		return [ 'purged' => $refreshed ];
	}

	protected function parameters(): array {
		return array_fill_keys( [ 'questions', 'gone', 'groups', 'unreached' ], self::JSON );
	}

	public function isWriteMode(): bool {
		return true;
	}
}
