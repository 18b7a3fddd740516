<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\Settings;

/** What a member subscribes to. */
enum Topic: string {
	case Scores = 'scores';
	case Alerts = 'alerts';
	case Faq = 'faq';

	public function isOn( Settings $settings ): bool {
		return match ( $this ) {
			self::Scores => $settings->scores,
			self::Alerts => $settings->forYou,
			self::Faq => $settings->faq,
		};
	}

	/** The name of its category and of its type of event in Echo. */
	public function echoName(): string {
		return "footpath-$this->value";
	}

	/** The preference that reads and sets whether it is mailed. */
	public function mailPreference(): string {
		return $this === self::Scores ? 'footpath-mail' : "footpath-$this->value-mail";
	}

	/** The option that holds the member's own word on mail: 'yes', 'no', or '' until they give it. */
	public function choiceOption(): string {
		return $this->mailPreference() . '-choice';
	}
}
