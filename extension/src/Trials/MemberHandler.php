<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Extension\Footpath\Interests\Hook\FootpathMemberErasedHook;
use MediaWiki\Extension\Footpath\Interests\Hook\FootpathPageRemovedHook;
use MediaWiki\User\UserIdentity;

/** Registered while trials are off as well, since they may have been turned off in the middle of one. */
class MemberHandler implements FootpathMemberErasedHook, FootpathPageRemovedHook {

	public function __construct( private readonly ExposureStore $exposures ) {
	}

	public function onFootpathMemberErased( UserIdentity $member ): void {
		$this->exposures->forget( $member );
	}

	public function onFootpathPageRemoved( UserIdentity $member, int $pageId ): void {
		$this->exposures->forget( $member, $pageId );
	}
}
