<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Page\PageReference;
use MediaWiki\Page\PageStore;
use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Parser\ParserOutput;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IDBAccessObject;

/** Brings the index up to date with one page, whatever happened to it. Doing so twice changes nothing. */
class PageFollower {

	public function __construct(
		private readonly Namespaces $namespaces,
		private readonly IConnectionProvider $databases,
		private readonly PageStore $pages,
		private readonly ParserOutputAccess $renderings,
		private readonly Indexer $indexer
	) {
	}

	/** @param ?ParserOutput $output The page's, where the caller has it */
	public function follow( int $pageId, PageReference $title, ?ParserOutput $output = null ): void {
		$page = $this->pages->getPageById( $pageId, IDBAccessObject::READ_LATEST );
		$markup = null;
		if ( $page && !$page->isRedirect() && $this->namespaces->isForContributions( $page->getNamespace() ) ) {
			if ( $output?->getCacheRevisionId() !== $page->getLatest() ) {
				$output = $this->renderings->getParserOutput( $page, ParserOptions::newFromAnon() )->getValue();
			}
			$markup = Markup::in( $output ?? new ParserOutput(), $this->namespaces->isForQuestions( $page->getNamespace() ) );
		}
		$update = function () use ( $pageId, $title, $page, $markup ): void {
			$this->namespaces->notePageIn( $title->getNamespace() );
			if ( $markup ) {
				$this->indexer->index( $page, $markup );
			} else {
				$this->indexer->remove( $pageId );
			}
			$this->indexer->rebindReferrers( $pageId, $title );
		};
		$this->databases->getPrimaryDatabase()->doAtomicSection( __METHOD__, $update );
	}
}
