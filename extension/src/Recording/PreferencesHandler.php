<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording;

use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Preferences\Hook\GetPreferencesHook;

class PreferencesHandler implements GetPreferencesHook {

	public function __construct( private readonly Settings $settings ) {
	}

	/** @inheritDoc */
	public function onGetPreferences( $user, &$preferences ): void {
		$preferences[ReaderScreen::PAUSE_PREFERENCE] = [
			'type' => $this->settings->record ? 'toggle' : 'api',
			'section' => 'rendering/footpath',
			'label-message' => 'footpath-preference-pause',
			'help-message' => 'footpath-preference-pause-help',
		];
		$preferences[ReaderScreen::ERASED_PREFERENCE] = [ 'type' => 'api' ];
	}
}
