<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Preferences\Hook\GetPreferencesHook;

class PreferencesHandler implements GetPreferencesHook {

	public function __construct( private readonly ContributorRanking $contributors ) {
	}

	/** @inheritDoc */
	public function onGetPreferences( $user, &$preferences ): void {
		// Saving the form deletes options that are not registered, and an opt-out has to outlast the switch.
		$preferences[ContributorRanking::OPT_OUT_PREFERENCE] = $this->contributors->enabled ? [
			'type' => 'toggle',
			'section' => 'personal/footpath-notices',
			'label-message' => 'footpath-preference-unlisted',
		] : [ 'type' => 'api' ];
	}
}
