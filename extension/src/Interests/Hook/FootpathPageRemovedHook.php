<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests\Hook;

use MediaWiki\User\UserIdentity;

/** @stable to implement */
interface FootpathPageRemovedHook {

	/** Called in the transaction that removes a page from a member's history. Delete whatever links the two. */
	public function onFootpathPageRemoved( UserIdentity $member, int $pageId ): void;
}
