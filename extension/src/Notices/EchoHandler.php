<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Config\Config;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Notifications\Hooks\BeforeCreateEchoEventHook;
use MediaWiki\Extension\Notifications\Hooks\EchoAbortEmailNotificationHook;
use MediaWiki\Extension\Notifications\Model\Event;
use MediaWiki\Extension\Notifications\UserLocator;
use MediaWiki\User\UserIdentity;

/** Only Echo runs these hooks, so this class is not loaded without it. */
class EchoHandler implements BeforeCreateEchoEventHook, EchoAbortEmailNotificationHook {

	public function __construct( private readonly Settings $settings, private readonly Config $config ) {
	}

	public function onBeforeCreateEchoEvent( array &$notifications, array &$categories, array &$icons ): void {
		foreach ( Topic::cases() as $topic ) {
			if ( !$topic->isOn( $this->settings ) ) {
				continue;
			}
			$name = $topic->echoName();
			$categories[$name] = [ 'priority' => 8, 'tooltip' => "echo-pref-tooltip-$name" ];
			$notifications[$name] = [
				'category' => $name,
				'group' => 'neutral',
				'section' => 'message',
				'presentation-model' => EchoPresentation::class,
				'user-locators' => [ [ UserLocator::class . '::locateFromEventExtra', [ 'member' ] ] ],
			];
			if ( MailMode::fromConfig( $this->config ) === MailMode::Off ) {
				$GLOBALS['wgNotifyTypeAvailabilityByCategory'][$name]['email'] = false;
			}
		}
	}

	/** Echo would mail before the commit and never retry, so Courier sends the mail that Echo's checkbox asks for. */
	public function onEchoAbortEmailNotification( UserIdentity $user, Event $event ): bool {
		$own = array_map( static fn ( Topic $topic ) => $topic->echoName(), Topic::cases() );
		return !in_array( $event->getType(), $own, true );
	}
}
