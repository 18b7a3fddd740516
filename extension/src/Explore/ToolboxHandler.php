<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

use MediaWiki\Extension\Footpath\ArticleView;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\SidebarBeforeOutputHook;
use MediaWiki\SpecialPage\SpecialPage;

/** Links to Explore from the tools. On an article, a second link starts with it marked as relevant. */
class ToolboxHandler implements SidebarBeforeOutputHook {

	public function __construct( private readonly Settings $settings ) {
	}

	/** @inheritDoc */
	public function onSidebarBeforeOutput( $skin, &$sidebar ): void {
		if ( !$this->settings->showsTo( $skin->getAuthority() ) ) {
			return;
		}
		$page = $skin->getTitle();
		$links = [ 'footpath-explore-tool' => [] ];
		if ( $this->settings->coversNamespace( $page->getNamespace() ) && ArticleView::isOfLatestText( $skin )
			&& $skin->getOutput()->getRevisionId()
		) {
			$links['footpath-explore-from'] = [ 'relevant' => $page->getId() ];
		}
		foreach ( $links as $name => $query ) {
			$sidebar['TOOLBOX'][$name] = [
				'id' => "t-$name",
				'text' => $skin->msg( $name )->text(),
				'href' => SpecialPage::getTitleFor( 'Explore' )->getLocalURL( $query ),
				'rel' => 'nofollow',
				'icon' => 'search',
			];
		}
	}
}
