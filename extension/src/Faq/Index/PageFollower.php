<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Page\PageReference;
use MediaWiki\Page\PageStore;
use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Parser\ParserOutput;
use WeakMap;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IDBAccessObject;

/** Brings the index up to date with one page, whatever happened to it. Doing so twice changes nothing. */
class PageFollower {

	/** @var WeakMap<ParserOutput,bool> An import indexes each page at once, and its links update comes here again. */
	private readonly WeakMap $followed;

	/** @param ?Herald $herald Null while the FAQ is off */
	public function __construct(
		private readonly Namespaces $namespaces,
		private readonly IConnectionProvider $databases,
		private readonly PageStore $pages,
		private readonly ParserOutputAccess $renderings,
		private readonly Indexer $indexer,
		private readonly ?Herald $herald
	) {
		$this->followed = new WeakMap();
	}

	/** @param ?ParserOutput $output The page's, where the caller has it */
	public function follow( int $pageId, PageReference $title, ?ParserOutput $output = null ): void {
		if ( $output ) {
			if ( isset( $this->followed[$output] ) ) {
				return;
			}
			$this->followed[$output] = true;
		}
		$page = $this->pages->getPageById( $pageId, IDBAccessObject::READ_LATEST );
		$markup = null;
		if ( $page && !$page->isRedirect() && $this->namespaces->isForContributions( $page->getNamespace() ) ) {
			if ( $output?->getCacheRevisionId() !== $page->getLatest() ) {
				$output = $this->renderings->getParserOutput( $page, ParserOptions::newFromAnon() )->getValue();
			}
			$isQuestion = $this->namespaces->isForQuestions( $page->getNamespace() );
			$markup = Markup::in( $output ?? new ParserOutput(), $isQuestion );
		}
		$update = function () use ( $pageId, $title, $page, $markup ): void {
			$this->namespaces->notePageIn( $title->getNamespace() );
			$steady = $markup && $this->indexer->row( $pageId )?->fco_kind === $markup->kind->value;
			if ( $markup ) {
				$newTargets = $this->indexer->index( $page, $markup );
				$this->herald?->responded( $pageId, $markup->kind, $newTargets );
			} else {
				$this->indexer->remove( $pageId );
			}
			$this->indexer->rebindReferrers( $pageId, $title, $steady );
		};
		$this->databases->getPrimaryDatabase()->doAtomicSection( __METHOD__, $update );
	}
}
