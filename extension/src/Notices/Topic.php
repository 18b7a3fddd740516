<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\Settings;

/** What a member subscribes to. */
enum Topic: string {
	case Scores = 'scores';
	case Alerts = 'alerts';

	public function isOn( Settings $settings ): bool {
		return $this === self::Scores ? $settings->scores : $settings->forYou;
	}

	/** The name of its category and of its type of event in Echo. */
	public function echoName(): string {
		return "footpath-$this->value";
	}

	/** The preference that reads and sets whether it is mailed. */
	public function mailPreference(): string {
		return $this === self::Scores ? 'footpath-mail' : 'footpath-alerts-mail';
	}

	/** The option that holds the member's own word on mail: 'yes', 'no', or '' until they give it. */
	public function choiceOption(): string {
		return $this->mailPreference() . '-choice';
	}
}
