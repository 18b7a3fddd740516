<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Spider;

use MediaWiki\Api\ApiMain;
use MediaWiki\Content\TextContent;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IDBAccessObject;

class ApiSpider extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly RevisionLookup $revisions
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		// Not as a message: when its cache fails, a message falls back to the default, which would drop every document.
		$page = Title::makeTitle( NS_MEDIAWIKI, 'Footpath-spider' );
		$revision = $this->revisions->getRevisionByTitle( $page, 0, IDBAccessObject::READ_LATEST );
		$content = $revision?->getContentOrThrow( SlotRecord::MAIN );
		return [
			'rules' => $content instanceof TextContent ? $content->getText() : '',
			'contact' => Title::newMainPage()->getCanonicalURL(),
		];
	}

	protected function parameters(): array {
		return [];
	}
}
