<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\SkinTemplateNavigation__UniversalHook;
use MediaWiki\SpecialPage\SpecialPage;

/** Links to Special:MyInterests from the user menu. */
class MenuHandler implements SkinTemplateNavigation__UniversalHook {

	public function __construct( private readonly Settings $settings ) {
	}

	/** @inheritDoc */
	// phpcs:ignore PSR1.Methods.CamelCapsMethodName
	public function onSkinTemplateNavigation__Universal( $sktemplate, &$links ): void {
		$user = $sktemplate->getUser();
		$inUse = $this->settings->record || $this->settings->forYou || $this->settings->scores
			|| $this->settings->faq;
		if ( !$user->isNamed() || !$inUse || !$this->settings->showsTo( $user ) ) {
			return;
		}
		$page = SpecialPage::getTitleFor( 'MyInterests' );
		$link = [
			'text' => $sktemplate->msg( 'footpath-interests-menu' )->text(),
			'href' => $page->getLocalURL(),
			'active' => $sktemplate->getTitle()->isSpecial( 'MyInterests' ),
			'icon' => 'heart',
		];
		$menu = $links['user-menu'] ?? [];
		$logout = array_search( 'logout', array_keys( $menu ), true );
		$links['user-menu'] = array_slice( $menu, 0, $logout === false ? null : $logout, true )
			+ [ 'footpath-interests' => $link ] + $menu;
	}
}
