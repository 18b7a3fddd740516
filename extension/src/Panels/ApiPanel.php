<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Related\BoxPurger;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;
use MediaWiki\Title\Title;

class ApiPanel extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly PanelStore $panels,
		private readonly BoxPurger $purger
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		[ 'page' => $pageId, 'version' => $version, 'result' => $json ] = $parameters;
		[ 'ledger' => $ledger, 'recounted' => $recounted, 'awaited' => $awaited ] = $parameters;
		[ , $competences ] = $this->validated( static fn () => [
			Result::fromJson( JsonFields::fromJson( $json ) ),
			array_map(
				static fn ( JsonFields $one ) => [ $one->int( 'member', 1 ), $one->int( 'percent', 0, 100 ) ],
				self::optionalList( $parameters, 'competences' )->objects( 'competences', 2 * BallotStore::MAX_MEMBERS )
			),
		] );
		$new = $this->panels->publish( $pageId, $version, $json, $ledger, $awaited );
		if ( $new ) {
			$this->panels->saveCompetences( $pageId, array_column( $competences, 1, 0 ), (bool)$recounted );
			// Browsers ask whether the page was touched.
			Title::newFromID( $pageId )?->invalidateCache();
			$this->purger->purge( [ $pageId ] );
		}
		return [ 'published' => $new ];
	}

	protected function parameters(): array {
		$number = self::integer( 0, 0xFFFFFFFF, 0 );
		return array_fill_keys( [ 'page', 'version', 'recounted', 'awaited' ], $number )
			+ array_fill_keys( [ 'result', 'ledger', 'competences' ], self::JSON );
	}

	public function isWriteMode(): bool {
		return true;
	}
}
