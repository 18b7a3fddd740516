<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Config\Config;
use MediaWiki\User\Options\Hook\LoadUserOptionsHook;
use MediaWiki\User\Options\Hook\SaveUserOptionsHook;
use MediaWiki\User\UserIdentity;

/**
 * A checkbox cannot tell "no" from "not asked yet", and its default here differs from member to member. So Footpath's
 * mail checkboxes and their twins in Echo's table are never stored. They show what follows from the member's choice and
 * the wiki's default, and changing either records a choice, which holds whether or not Echo is loaded.
 */
class MailOptionsHandler implements LoadUserOptionsHook, SaveUserOptionsHook {

	private readonly MailMode $mode;
	/** @var Topic[] */
	private readonly array $topics;

	public function __construct( Config $config ) {
		$this->mode = MailMode::fromConfig( $config );
		$this->topics = $config->get( 'FootpathFaq' ) ? Topic::cases() : [ Topic::Scores, Topic::Alerts ];
	}

	public function onLoadUserOptions( UserIdentity $user, array &$options ): void {
		$enrolled = $this->mode === MailMode::Editors && !empty( $options[Subscriptions::EDITED_OPTION] );
		foreach ( $this->topics as $topic ) {
			$wanted = $this->mode !== MailMode::Off && match ( $options[$topic->choiceOption()] ?? '' ) {
				'yes' => true,
				'no' => false,
				// Only those who asked for alerts get any, and only those who contributed get responses.
				default => $enrolled || $topic === Topic::Alerts
					|| ( $topic === Topic::Faq && $this->mode === MailMode::Editors ),
			};
			foreach ( self::checkboxes( $topic ) as $name ) {
				$options[$name] = (int)$wanted;
			}
		}
	}

	public function onSaveUserOptions( UserIdentity $user, array &$modifiedOptions, array $originalOptions ): void {
		foreach ( $this->topics as $topic ) {
			foreach ( self::checkboxes( $topic ) as $name ) {
				$ticked = $modifiedOptions[$name] ?? null;
				unset( $modifiedOptions[$name] );
				$changed = $ticked !== null && (bool)$ticked !== !empty( $originalOptions[$name] );
				if ( $changed && $this->mode !== MailMode::Off ) {
					// Restoring the default preferences sets the choice itself, and that stands.
					$modifiedOptions[$topic->choiceOption()] ??= $ticked ? 'yes' : 'no';
				}
			}
		}
	}

	/** @return string[] */
	private static function checkboxes( Topic $topic ): array {
		return [
			$topic->mailPreference(),
			...( WebNotifier::isAvailable() ? [ "echo-subscriptions-email-{$topic->echoName()}" ] : [] ),
		];
	}
}
