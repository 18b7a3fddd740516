<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;

class ApiCatalogue extends ApiSync {

	public function __construct( ApiMain $main, string $name, Tables $tables, private readonly Catalogue $catalogue ) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		[ $pages, $next ] = $this->catalogue->after( $parameters['after'], $parameters['limit'] );
		return [
			'pages' => array_map( static fn ( CataloguePage $page ) => $page->summary(), array_values( $pages ) ),
			'next' => $next,
		];
	}

	protected function parameters(): array {
		return [ 'after' => self::integer( 0, null, 0 ), 'limit' => self::integer( 1, 5000, 500 ) ];
	}
}
