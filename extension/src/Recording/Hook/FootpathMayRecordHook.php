<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording\Hook;

use MediaWiki\Request\WebRequest;
use MediaWiki\User\User;

/** @stable to implement */
interface FootpathMayRecordHook {

	/**
	 * Called before any view is recorded, for wikis that need a reader's consent.
	 *
	 * @return bool|void False to record nothing
	 */
	public function onFootpathMayRecord( User $user, WebRequest $request );
}
