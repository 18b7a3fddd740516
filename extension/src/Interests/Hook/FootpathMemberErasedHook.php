<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests\Hook;

use MediaWiki\User\UserIdentity;

/** @stable to implement */
interface FootpathMemberErasedHook {

	/** Called in the transaction that erases a member's history. Delete whatever shows what they read. */
	public function onFootpathMemberErased( UserIdentity $member ): void;
}
