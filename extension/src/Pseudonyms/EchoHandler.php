<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Extension\Notifications\Controller\NotificationController;
use MediaWiki\Extension\Notifications\Hooks\EchoGetNotificationTypesHook;
use MediaWiki\Extension\Notifications\Model\Event;
use MediaWiki\User\User;
use MediaWiki\User\UserFactory;
use WeakMap;

/** Gives a pseudonym's notifications to its owner. Only Echo runs the hook, so this class is not loaded without it. */
class EchoHandler implements EchoGetNotificationTypesHook {

	/** @var WeakMap<Event,array<int,true>> One event can reach a member under several names. */
	private WeakMap $told;

	public function __construct( private readonly Owners $owners, private readonly UserFactory $users ) {
		$this->told = new WeakMap();
	}

	public function onEchoGetNotificationTypes( User $user, Event $event, array &$userNotifyTypes ): void {
		$agentId = $event->getAgent()?->getId() ?? 0;
		$members = $this->owners->recipients( [ $user->getId(), $agentId ] );
		$memberId = $members[$user->getId()];
		$byPseudonym = $memberId !== $user->getId() || $members[$agentId] !== $agentId;
		if ( isset( $this->told[$event][$memberId] ) || ( $byPseudonym && $members[$agentId] === $memberId ) ) {
			$userNotifyTypes = [];
			return;
		}
		$this->told[$event] = [ $memberId => true ] + ( $this->told[$event] ?? [] );
		if ( $memberId === $user->getId() ) {
			return;
		}
		$owner = $this->users->newFromId( $memberId );
		if ( !NotificationController::isBlacklistedByUser( $event, $owner ) ) {
			foreach ( $userNotifyTypes as $type ) {
				NotificationController::doNotification( $event, $owner, $type );
			}
		}
		$userNotifyTypes = [];
	}
}
