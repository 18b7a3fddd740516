<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\ForYou;

use MediaWiki\Extension\Footpath\Interests\HistoryEraser;
use MediaWiki\Extension\Footpath\Search\NudgeHandler;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Preferences\Hook\GetPreferencesHook;

class PreferencesHandler implements GetPreferencesHook {

	public function __construct( private readonly Settings $settings ) {
	}

	/** @inheritDoc */
	public function onGetPreferences( $user, &$preferences ): void {
		$preferences[HistoryEraser::REMOVED_PREFERENCE] = [ 'type' => 'api' ];
		$type = $this->settings->forYou ? 'toggle' : 'api';
		$preferences[ForYouHandler::HIDE_PREFERENCE] = [
			'type' => $type,
			'section' => 'rendering/footpath',
			'label-message' => 'footpath-preference-hide-foryou',
		];
		$preferences[NudgeHandler::PREFERENCE] = [
			'type' => $type,
			'section' => 'searchoptions/searchmisc',
			'label-message' => 'footpath-preference-nudge',
			'help-message' => 'footpath-preference-nudge-help',
		];
	}
}
