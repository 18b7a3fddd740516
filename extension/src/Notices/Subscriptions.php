<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\User\Options\UserOptionsManager;
use MediaWiki\User\User;
use MediaWiki\User\UserIdentity;

/** Who is told what, and how. */
class Subscriptions {

	public const ALERTS_PREFERENCE = 'footpath-alerts';
	/** Set by a member's first edit since Footpath was installed. */
	public const EDITED_OPTION = 'footpath-edited';

	public function __construct(
		public readonly MailMode $mode,
		private readonly Settings $settings,
		private readonly UserOptionsManager $options
	) {
	}

	public function gets( UserIdentity $member, Topic $topic ): bool {
		return $topic->isOn( $this->settings )
			&& ( $topic !== Topic::Alerts || $this->options->getBoolOption( $member, self::ALERTS_PREFERENCE ) );
	}

	public function getsMail( User $member, Topic $topic ): bool {
		return $this->gets( $member, $topic ) && $this->wantsMail( $member, $topic ) && $member->isEmailConfirmed();
	}

	public function wantsMail( UserIdentity $member, Topic $topic ): bool {
		return $this->options->getBoolOption( $member, $topic->mailPreference() )
			&& !( WebNotifier::isAvailable() && $this->options->getIntOption( $member, 'echo-email-frequency' ) < 0 );
	}

	public function wantsHtml( UserIdentity $member ): bool {
		return !WebNotifier::isAvailable() || $this->options->getOption( $member, 'echo-email-format' ) === 'html';
	}

	public function hasUnsubscribed( UserIdentity $member, Topic $topic ): bool {
		return $this->options->getOption( $member, $topic->choiceOption() ) === 'no';
	}

	public function chooseMail( UserIdentity $member, Topic $topic, bool $wanted ): void {
		$this->save( $member, $topic->choiceOption(), $wanted ? 'yes' : 'no' );
	}

	public function noteEdit( UserIdentity $member ): void {
		if ( !$this->options->getBoolOption( $member, self::EDITED_OPTION ) ) {
			$this->save( $member, self::EDITED_OPTION, '1' );
		}
	}

	private function save( UserIdentity $member, string $option, string $value ): void {
		$this->options->setOption( $member, $option, $value );
		$this->options->saveOptions( $member );
	}
}
