<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Permissions\Hook\TitleReadWhitelistHook;

/** Opens Special:FootpathUnsubscribe on a private wiki. The hook runs only for those who would be turned away. */
class UnsubscribeAccessHandler implements TitleReadWhitelistHook {

	/** @inheritDoc */
	public function onTitleReadWhitelist( $title, $user, &$whitelisted ): void {
		$whitelisted = $whitelisted || $title->isSpecial( UnsubscribeLinks::PAGE );
	}
}
