<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;

class ApiFilings extends ApiSync {

	public function __construct(
		ApiMain $main, string $name, Tables $tables, private readonly SuggestionStore $store
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$list = static fn ( string $name ) => self::optionalList( $parameters, $name );
		[ $suggestions, $gone ] = $this->validated( static fn () => [
			array_map( Suggestion::fromJson( ... ), $list( 'suggestions' )->objects( 'suggestions', 500 ) ),
			$list( 'gone' )->pageIds( 'gone', 1000 ),
		] );
		$this->store->forget( $gone );
		$this->store->save( array_column( $suggestions, null, 'pageId' ) );
		return [ 'suggestions' => count( $suggestions ) ];
	}

	protected function parameters(): array {
		return [ 'suggestions' => self::JSON, 'gone' => self::JSON ];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
