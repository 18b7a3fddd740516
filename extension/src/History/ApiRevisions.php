<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\History;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Scores\PageSetLookup;
use MediaWiki\Extension\Footpath\Sync\ApiSync;
use MediaWiki\Extension\Footpath\Visibility\EveryReader;
use MediaWiki\Title\Title;

class ApiRevisions extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly PageSetLookup $pages,
		private readonly EveryReader $everyReader,
		private readonly HistoryReader $histories
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$bookmarks = $this->validated( static fn () => array_map(
			Bookmark::fromJson( ... ),
			JsonFields::fromParameter( 'pages', $parameters['pages'] )->objects( 'pages', 100 )
		) );
		$titles = array_filter(
			array_map( static fn ( Bookmark $bookmark ) => Title::newFromText( $bookmark->title ), $bookmarks ),
			static fn ( ?Title $title ) => $title?->canExist()
		);
		$pageIds = $this->pages->idsToName( $this->everyReader->authority(), $titles );
		$readable = [];
		$gone = [];
		foreach ( $bookmarks as $index => $bookmark ) {
			if ( isset( $pageIds[$index] ) ) {
				$readable[$pageIds[$index]] ??= $bookmark;
			} else {
				$gone[] = $bookmark->title;
			}
		}
		return [ 'pages' => $this->histories->read( $readable ), 'gone' => $gone ];
	}

	protected function parameters(): array {
		return [ 'pages' => self::JSON ];
	}
}
