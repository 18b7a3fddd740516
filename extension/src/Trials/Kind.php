<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Extension\Footpath\Settings;

/** What a trial puts to the test. */
enum Kind: string {
	case Related = 'related';
	case Personal = 'personal';
	case Topics = 'topics';

	/** Whether the wiki has a place for it. A list in the sidebar would give the learned arm away. */
	public function isPossible( Settings $settings ): bool {
		return $settings->record && match ( $this ) {
			self::Related => $settings->related && !$settings->sidebar,
			self::Personal => $settings->forYou,
			self::Topics => true,
		};
	}
}
