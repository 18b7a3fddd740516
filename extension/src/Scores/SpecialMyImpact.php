<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\Notices\Inbox;
use MediaWiki\Extension\Footpath\Notices\InboxRenderer;
use MediaWiki\Extension\Footpath\Notices\Subscriptions;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;

/** Shows members how the pages that they wrote are read. It takes no user name, so it cannot show another's. */
class SpecialMyImpact extends ScoresPage {

	private const DEFAULT_LIMIT = 10;

	public function __construct(
		Settings $settings,
		Tables $tables,
		private readonly PageRanking $ranking,
		private readonly PageSetLookup $pages,
		private readonly Inbox $inbox,
		private readonly Subscriptions $subscriptions
	) {
		parent::__construct( 'MyImpact', $settings, $tables );
	}

	protected function content( string $subPage ): string {
		$this->requireNamedUser();
		$notices = $this->getRequest()->getCheck( 'offset' ) ? '' : $this->heading( 'footpath-notices', 'notices' )
			. ( new InboxRenderer( $this->getContext(), $this->inbox, $this->subscriptions ) )->render();
		$slice = $this->ranking->writtenBy(
			$this->getAuthority(), Paging::fromRequest( $this->getRequest(), self::DEFAULT_LIMIT )
		);
		return $this->msg( 'footpath-impact-intro' )->parseAsBlock()
			. $notices
			. $this->heading( 'footpath-impact-pages', 'pages' )
			. ( $slice->items ? $this->cards( $slice->items ) : $this->notice( 'footpath-impact-empty' ) )
			. $slice->navigation( $this->getContext() )
			. ( $slice->items ? $this->glossary() : '' );
	}

	/** @param AuthoredPage[] $own */
	private function cards( array $own ): string {
		$pageIds = [];
		$edits = [];
		foreach ( $own as $page ) {
			array_push( $pageIds, ...$page->details->pageIds() );
			array_push( $edits, ...$page->ownEdits() );
		}
		$mentioned = $this->pages->load( $pageIds, array_column( $edits, 'revision' ) );
		$card = new ImpactCard( $this->getContext(), $this->getLinkRenderer(), $mentioned );
		return implode( '', array_map( $card->render( ... ), $own ) );
	}

	protected function getGroupName(): string {
		return 'users';
	}
}
