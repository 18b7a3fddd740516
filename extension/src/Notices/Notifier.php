<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\History\AuthorScreen;
use MediaWiki\Extension\Footpath\Pseudonyms\Owners;
use MediaWiki\Extension\Footpath\Scores\PageSetLookup;
use MediaWiki\User\User;
use Wikimedia\ScopedCallback;

/** Turns what the sidecar found into notices. It sends no mail: Courier does, once these are committed. */
class Notifier {

	public function __construct(
		private readonly NoticeStore $store,
		private readonly AuthorScreen $members,
		private readonly PageSetLookup $pages,
		private readonly Subscriptions $subscriptions,
		private readonly MailComposer $composer,
		private readonly WebNotifier $web,
		private readonly Owners $owners
	) {
	}

	/**
	 * @param Notice[] $notices
	 * @return int How many were new and had something to say
	 */
	public function create( array $notices ): int {
		$turn = $this->store->takeTurn();
		$created = $this->add( $notices );
		ScopedCallback::consume( $turn );
		return $created;
	}

	/**
	 * Joins the caller's transaction, for the few notices that come of one edit.
	 *
	 * @param Notice[] $notices
	 */
	public function add( array $notices ): int {
		$created = 0;
		foreach ( $notices ? $this->worthTelling( $this->forwarded( $notices ) ) : [] as [ $notice, $member ] ) {
			$id = $this->store->add( $notice, $this->subscriptions->getsMail( $member, $notice->kind->topic() ) );
			if ( $id === null ) {
				continue;
			}
			$created++;
			$eventId = $this->web->notify( $id, $notice );
			if ( $eventId ) {
				$this->store->setEvent( $id, $eventId );
			}
		}
		return $created;
	}

	/**
	 * @param Notice[] $notices
	 * @return array[] The protocol's previews
	 */
	public function preview( array $notices ): array {
		$previews = [];
		foreach ( $this->worthTelling( $notices ) as [ $notice, $member, $mail ] ) {
			$previews[] = [
				'key' => $notice->key,
				'user' => $member->getName(),
				'mail' => $this->subscriptions->getsMail( $member, $notice->kind->topic() ),
				'subject' => $mail->subject(),
				'text' => $mail->text(),
			];
		}
		return $previews;
	}

	/**
	 * A pseudonym's notices go to its owner. Previews do not come this way, since they name their recipient.
	 *
	 * @param Notice[] $notices
	 * @return Notice[]
	 */
	private function forwarded( array $notices ): array {
		$owners = $this->owners->recipients( array_column( $notices, 'userId' ) );
		return array_map( static fn ( Notice $notice ) => new Notice(
			$notice->key, $notice->kind, $owners[$notice->userId] ?? $notice->userId, $notice->news, $notice->minReaders
		), $notices );
	}

	/**
	 * @param Notice[] $notices
	 * @return iterable<array{Notice,User,Mail}>
	 */
	private function worthTelling( array $notices ): iterable {
		$notices = $this->store->unseen( $notices );
		$members = $this->members->people( array_column( $notices, 'userId' ) );
		$pages = Notice::pagesOf( $notices, $this->pages, true );
		foreach ( $notices as $notice ) {
			$member = $members[$notice->userId] ?? null;
			$mail = $member && $this->subscriptions->gets( $member, $notice->kind->topic() )
				? $this->composer->compose( $notice, $member, $pages, preview: true )
				: null;
			if ( $mail ) {
				yield [ $notice, $member, $mail ];
			}
		}
	}
}
