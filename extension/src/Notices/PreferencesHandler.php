<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Preferences\Hook\GetPreferencesHook;

class PreferencesHandler implements GetPreferencesHook {

	private const SECTION = 'personal/footpath-notices';

	public function __construct( private readonly Settings $settings, private readonly Subscriptions $subscriptions ) {
	}

	/** @inheritDoc */
	public function onGetPreferences( $user, &$preferences ): void {
		// With Echo, the checkboxes for mail are in its table.
		$mails = $this->subscriptions->mode !== MailMode::Off && !WebNotifier::isAvailable();
		$preferences += [
			Topic::Scores->mailPreference() => self::toggle( $mails && $this->settings->scores, 'mail', [
				'help-message' => 'footpath-preference-mail-help',
			] ),
			Subscriptions::ALERTS_PREFERENCE => self::toggle( $this->settings->forYou, 'alerts', [
				'help-message' => 'footpath-preference-alerts-help',
			] ),
			Topic::Alerts->mailPreference() => self::toggle( $mails && $this->settings->forYou, 'alerts-mail' ),
			Topic::Faq->mailPreference() => self::toggle( $mails && $this->settings->faq, 'faq-mail' ),
			Topic::Faq->choiceOption() => [ 'type' => 'api' ],
			Topic::Scores->choiceOption() => [ 'type' => 'api' ],
			Topic::Alerts->choiceOption() => [ 'type' => 'api' ],
			Subscriptions::EDITED_OPTION => [ 'type' => 'api' ],
		];
	}

	/** One that is not shown is still registered, because saving the form deletes options that are not. */
	private static function toggle( bool $shown, string $name, array $more = [] ): array {
		return $shown
			? [ 'type' => 'toggle', 'section' => self::SECTION, 'label-message' => "footpath-preference-$name" ] + $more
			: [ 'type' => 'api' ];
	}
}
