<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Hook\SkinTemplateNavigation__UniversalHook;
use MediaWiki\SpecialPage\SpecialPage;

/** The link is there for every member, so a glance at someone's screen does not tell that they have a pseudonym. */
class MenuHandler implements SkinTemplateNavigation__UniversalHook {

	/** @inheritDoc */
	// phpcs:ignore PSR1.Methods.CamelCapsMethodName.NotCamelCaps -- MediaWiki names the hook.
	public function onSkinTemplateNavigation__Universal( $sktemplate, &$links ): void {
		if ( !$sktemplate->getConfig()->get( 'FootpathPseudonyms' ) || !$sktemplate->getUser()->isNamed() ) {
			return;
		}
		$link = [ 'footpath-pseudonyms' => [
			'text' => $sktemplate->msg( 'mypseudonyms' )->text(),
			'href' => SpecialPage::getTitleFor( 'MyPseudonyms' )->getLocalURL(),
			'active' => (bool)$sktemplate->getTitle()?->isSpecial( 'MyPseudonyms' ),
			'icon' => 'userAvatarOutline',
		] ];
		$menu = $links['user-menu'] ?? [];
		$links['user-menu'] = isset( $menu['mycontris'] )
			? wfArrayInsertAfter( $menu, $link, 'mycontris' )
			: $menu + $link;
	}
}
