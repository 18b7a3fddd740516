<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

use MediaWiki\Extension\Footpath\Service\QueryService;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\User\User;

/** Joins the sidecar's estimates with a member's own statements. */
class InterestLookup {

	/** A page marked as of no interest falls out of the estimates, and must stay within reach. */
	private const MAX_WITHOUT_ESTIMATE = 200;

	public function __construct(
		private readonly ProfileLookup $profiles,
		private readonly QueryService $service,
		private readonly StatementStore $corrections,
		private readonly StatementStore $ratings,
		private readonly PageFinder $pages
	) {
	}

	public function of( User $member ): InterestList {
		$profile = $this->profiles->of( $member );
		$estimates = $profile->member ? $this->service->interests( $profile ) : [];
		$stated = array_keys( array_diff_key( $profile->levels, $estimates ?? [] ) );
		$pageIds = [ ...array_keys( $estimates ?? [] ), ...array_slice( $stated, 0, self::MAX_WITHOUT_ESTIMATE ) ];
		$corrections = $this->corrections->levels( $member, $pageIds );
		$ratings = $this->ratings->levels( $member, $pageIds );
		$interests = [];
		foreach ( $this->pages->toName( $member, $pageIds ) as $id => $page ) {
			if ( !$profile->hasRemoved( $id ) ) {
				$interests[] = new Interest(
					$page->title, $estimates[$id] ?? null, $corrections[$id] ?? 0, $ratings[$id] ?? 0
				);
			}
		}
		return new InterestList( $interests, $estimates === null, !$profile->member );
	}
}
