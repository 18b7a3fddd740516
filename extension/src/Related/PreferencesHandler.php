<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Preferences\Hook\GetPreferencesHook;

class PreferencesHandler implements GetPreferencesHook {

	public function __construct( private readonly Settings $settings ) {
	}

	/** @inheritDoc */
	public function onGetPreferences( $user, &$preferences ): void {
		if ( !$this->settings->related ) {
			return;
		}
		$preferences[BoxLookup::HIDE_PREFERENCE] = [
			'type' => 'toggle',
			'section' => 'rendering/footpath',
			'label-message' => 'footpath-preference-hide',
		];
		$preferences[BoxLookup::LENGTH_PREFERENCE] = [
			'type' => 'int',
			'min' => 1,
			'max' => BoxComposer::MAX_LENGTH,
			'section' => 'rendering/footpath',
			'label-message' => 'footpath-preference-length',
		];
	}
}
