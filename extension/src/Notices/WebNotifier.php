<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Extension\Notifications\DbFactory;
use MediaWiki\Extension\Notifications\Model\Event;
use MediaWiki\Extension\Notifications\NotifUser;
use MediaWiki\Registration\ExtensionRegistry;
use MediaWiki\User\UserFactory;

/** Puts notices among Echo's notifications. Without Echo it does nothing. */
class WebNotifier {

	public function __construct( private readonly UserFactory $users ) {
	}

	public static function isAvailable(): bool {
		return ExtensionRegistry::getInstance()->isLoaded( 'Echo' );
	}

	/**
	 * The event names no page, because Echo's API would give its title away without asking who may read it.
	 *
	 * @return ?int The event's id
	 */
	public function notify( int $noticeId, Notice $notice ): ?int {
		$event = self::isAvailable() ? Event::create( [
			'type' => $notice->kind->topic()->echoName(),
			'extra' => [ 'member' => $notice->userId, 'notice' => $noticeId ],
		] ) : null;
		return $event ? (int)$event->getId() : null;
	}

	/**
	 * Echo's own classes can hide an event, but not delete it.
	 *
	 * @param array<int,int> $events The member of each
	 */
	public function withdraw( array $events ): void {
		if ( !$events || !self::isAvailable() ) {
			return;
		}
		$db = DbFactory::newFromDefault()->getEchoDb( DB_PRIMARY );
		foreach ( [ 'echo_notification' => 'notification_event', 'echo_event' => 'event_id' ] as $table => $column ) {
			$db->newDeleteQueryBuilder()
				->deleteFrom( $table )
				->where( [ $column => array_keys( $events ) ] )
				->caller( __METHOD__ )->execute();
		}
		DeferredUpdates::addCallableUpdate( function () use ( $events ): void {
			foreach ( array_unique( $events ) as $userId ) {
				NotifUser::newFromUser( $this->users->newFromId( $userId ) )->resetNotificationCount();
			}
		}, DeferredUpdates::PRESEND );
	}
}
