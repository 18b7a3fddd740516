<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Rating;

use MediaWiki\Title\Title;
use MediaWiki\User\User;
use StatusValue;

interface RatingTaker {

	/** @param int $rating From 1 to 5, or 0 to withdraw */
	public function rateIfAllowed( User $user, Title $page, int $rating ): StatusValue;
}
