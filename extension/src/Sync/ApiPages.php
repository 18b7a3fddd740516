<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Faq\Index\ContributionDescriber;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\MediaWikiServices;
use Wikimedia\Rdbms\IConnectionProvider;

class ApiPages extends ApiSync {

	private const MAX_SECONDS = 3;
	private const MAX_BYTES = 4_000_000;

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly Catalogue $catalogue,
		private readonly PageDescriber $describer,
		private readonly IConnectionProvider $databases,
		private readonly Settings $settings,
		private readonly ContributionDescriber $contributions
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$pageIds = array_unique( $this->validated(
			static fn () => JsonFields::fromParameter( 'pages', $parameters['pages'] )
				->list( 'pages', 100, static fn ( JsonFields $item, string $label ) => $item->int( $label ) )
		) );
		$this->releaseSqlite();
		$known = $this->catalogue->among( $pageIds );
		$deadline = microtime( true ) + self::MAX_SECONDS;
		$pages = [];
		$bytes = 0;
		foreach ( array_intersect( $pageIds, array_keys( $known ) ) as $pageId ) {
			$pages[] = $this->describer->describe( $known[$pageId] ) + [ 'contribution' => null, 'refused' => [] ];
			$bytes += strlen( end( $pages )['html'] );
			if ( microtime( true ) > $deadline || $bytes > self::MAX_BYTES ) {
				break;
			}
		}
		if ( $this->getConfig()->get( 'FootpathFiling' ) ) {
			$pages = MediaWikiServices::getInstance()->getService( 'Footpath.Refusals' )->extend( $pages );
		}
		return [
			'pages' => $this->settings->faq ? $this->contributions->extend( $pages ) : $pages,
			'gone' => array_values( array_diff( $pageIds, array_keys( $known ) ) ),
		];
	}

	/** MediaWiki holds SQLite's write lock throughout a POST, which would stall edits and beacons while this renders. */
	private function releaseSqlite(): void {
		$db = $this->databases->getPrimaryDatabase();
		if ( $db->getType() === 'sqlite' ) {
			$db->commit( __METHOD__, $db::FLUSHING_ALL_PEERS );
			$db->clearFlag( DBO_TRX );
		}
	}

	protected function parameters(): array {
		return [ 'pages' => self::JSON ];
	}
}
