<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads\Hook;

use MediaWiki\User\UserIdentity;

interface FootpathCommentedHook {

	/** Runs once Special:Comment has saved a topic. The commenter is the name that it carries, perhaps a pseudonym. */
	public function onFootpathCommented( int $pageId, UserIdentity $commenter, int $talkRevisionId ): void;
}
