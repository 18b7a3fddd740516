<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\ListPage;
use MediaWiki\Title\Title;

/** What the FAQ's special pages share. */
abstract class FaqPage extends ListPage {

	public const MAINTAIN = 'footpath-maintain';

	/** @return array<array{Title,string,bool}> For ListRenderer::choices() */
	protected function tabs( string $current ): array {
		return array_map( fn ( string $name ) => [
			$this->getPageTitle( $name ), $this->msg( "footpath-demand-tab-$name" )->text(), $name === $current,
		], $this->getSubpagesForPrefixSearch() );
	}
}
