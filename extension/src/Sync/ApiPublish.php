<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Related\Publication;
use MediaWiki\Extension\Footpath\Related\Publisher;
use MediaWiki\Extension\Footpath\Schema\Tables;

class ApiPublish extends ApiSync {

	public function __construct( ApiMain $main, string $name, Tables $tables, private readonly Publisher $publisher ) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$publications = $this->validated( static fn () => array_map(
			Publication::fromJson( ... ),
			JsonFields::fromParameter( 'lists', $parameters['lists'] )->objects( 'lists', 200 )
		) );
		return [ 'purged' => $this->publisher->publish( $publications ) ];
	}

	protected function parameters(): array {
		return [ 'lists' => self::JSON ];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
