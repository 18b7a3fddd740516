<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Cache\BacklinkCacheFactory;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Page\PageReference;

/** Keeps boxes true when the pages in them change, whether or not the sidecar is running. */
class BoxInvalidator {

	public function __construct(
		private readonly ListStore $store,
		private readonly ChoiceIndex $choices,
		private readonly BoxPurger $purger,
		private readonly BacklinkCacheFactory $backlinks,
		private readonly Backlog $backlog,
		private readonly Outbox $outbox
	) {
	}

	/** Refreshes the boxes that list the page with this id, or that pin or veto one of the titles. */
	public function pageChanged( int $pageId, PageReference ...$titles ): void {
		$this->purger->refresh( array_merge(
			$this->store->pagesListing( [ $pageId ] ),
			...array_map( $this->choices->pagesChoosingTitle( ... ), $titles )
		) );
	}

	/** @param int[] $pageIds */
	public function pagesChanged( array $pageIds ): void {
		$this->purger->refresh(
			[ ...$this->store->pagesListing( $pageIds ), ...$this->choices->pagesChoosing( $pageIds ) ]
		);
	}

	public function pageDeleted( int $pageId, PageReference $title ): void {
		$this->store->forget( $pageId );
		$this->choices->save( $pageId, new Choices() );
		$this->pageChanged( $pageId, $title );
		$this->withdrawTransclusionsOf( $title );
	}

	/** A description may quote a transcluded page, whose changes give the described page no new revision. */
	public function withdrawTransclusionsOf( PageReference $title ): void {
		$pageIds = [];
		foreach ( $this->backlinks->getBacklinkCache( $title )->getLinkPages( 'templatelinks' ) as $page ) {
			$pageIds[] = $page->getId();
		}
		$this->withdrawDescriptions( $this->backlog->firstBatch( WithdrawalJob::NAME, $pageIds ) );
	}

	/** @param int[] $pageIds */
	public function withdrawDescriptions( array $pageIds ): void {
		$withdrawn = $this->store->eraseDescriptions( $pageIds );
		$this->pagesChanged( $withdrawn );
		$this->outbox->addPages( $withdrawn );
	}
}
