<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\SkinTemplateNavigation__UniversalHook;
use MediaWiki\SpecialPage\SpecialPage;

class MenuHandler implements SkinTemplateNavigation__UniversalHook {

	public function __construct( private readonly Settings $settings ) {
	}

	/** @inheritDoc */
	// phpcs:ignore PSR1.Methods.CamelCapsMethodName.NotCamelCaps -- MediaWiki names the hook.
	public function onSkinTemplateNavigation__Universal( $sktemplate, &$links ): void {
		$user = $sktemplate->getUser();
		if ( !$this->settings->scores || !$user->isNamed() || !$this->settings->showsTo( $user ) ) {
			return;
		}
		$link = [ 'footpath-impact' => [
			'text' => $sktemplate->msg( 'myimpact' )->text(),
			'href' => SpecialPage::getTitleFor( 'MyImpact' )->getLocalURL(),
			'active' => (bool)$sktemplate->getTitle()?->isSpecial( 'MyImpact' ),
			'icon' => 'listBullet',
		] ];
		$menu = $links['user-menu'] ?? [];
		$links['user-menu'] = isset( $menu['mycontris'] )
			? wfArrayInsertAfter( $menu, $link, 'mycontris' )
			: $menu + $link;
	}
}
