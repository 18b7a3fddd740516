<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\History\AuthorScreen;
use MediaWiki\Extension\Footpath\Scores\PageSetLookup;
use MediaWiki\User\User;
use Psr\Log\LoggerInterface;
use StatusValue;
use Wikimedia\Rdbms\IConnectionProvider;

/**
 * Sends the mail that waits. Each attempt is committed, with the time of the next, before the mail server is called.
 * So a failure or a crash needs no further write to be retried, and only a crash just after the server took a mail can
 * repeat it, under the same Message-ID. MediaWiki finishes a POST even if the client hangs up.
 */
class Courier {

	private const MAX_SECONDS = 3;
	private const MAX_MAILS = 100;
	private const FIRST_PAUSE = 120;
	private const LONGEST_PAUSE = 6 * 3600;
	private const GIVE_UP_AFTER = 14 * 86400;

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly NoticeStore $store,
		private readonly AuthorScreen $members,
		private readonly PageSetLookup $pages,
		private readonly Subscriptions $subscriptions,
		private readonly MailComposer $composer,
		private readonly MailSender $sender,
		private readonly LoggerInterface $logger
	) {
	}

	/**
	 * Leaves the connection committing each statement by itself, which also frees SQLite while the server is slow.
	 * Nothing may wait to be committed when it is called.
	 *
	 * @return array{sent:int,failed:int}
	 */
	public function deliver(): array {
		$db = $this->databases->getPrimaryDatabase();
		$db->commit( __METHOD__, $db::FLUSHING_ALL_PEERS );
		$db->clearFlag( DBO_TRX );
		// A server that hangs would otherwise tie up ever more workers, and get a mail again after its pause.
		$lock = "{$db->getDomainID()}:footpath-deliver";
		if ( !$db->lock( $lock, __METHOD__, 0 ) ) {
			return [ 'sent' => 0, 'failed' => 0 ];
		}
		try {
			return $this->deliverDue();
		} finally {
			$db->unlock( $lock, __METHOD__ );
		}
	}

	private function deliverDue(): array {
		$counts = [ 'sent' => 0, 'failed' => 0 ];
		$deadline = microtime( true ) + self::MAX_SECONDS;
		$due = $this->store->due( self::MAX_MAILS, 2 * self::LONGEST_PAUSE );
		$notices = array_column( $due, 'notice' );
		// The deadline keeps both within seconds of the truth.
		$members = $this->members->people( array_column( $notices, 'userId' ) );
		$pages = Notice::pagesOf( $notices, $this->pages, true );
		foreach ( $due as $stored ) {
			$pause = min( self::LONGEST_PAUSE, self::FIRST_PAUSE << min( $stored->attempts, 16 ) );
			if ( !$this->store->claim( $stored, time() + $pause ) ) {
				continue;
			}
			$member = $members[$stored->notice->userId] ?? null;
			$mail = $member && $this->isStillWanted( $stored, $member )
				? $this->composer->compose( $stored->notice, $member, $pages )
				: null;
			if ( $mail ) {
				$counts[$this->send( $stored, $mail, $member ) ? 'sent' : 'failed']++;
			} else {
				$this->store->settle( $stored );
			}
			if ( microtime( true ) > $deadline ) {
				break;
			}
		}
		return $counts;
	}

	private function isStillWanted( StoredNotice $stored, User $member ): bool {
		if ( $stored->time < time() - self::GIVE_UP_AFTER ) {
			$this->logger->error( 'Gave up on the mail for notice {id}.', [ 'id' => $stored->id ] );
			return false;
		}
		return $this->subscriptions->getsMail( $member, $stored->notice->kind->topic() );
	}

	private function send( StoredNotice $stored, Mail $mail, User $member ): bool {
		$status = $this->sender->send( $mail, $member, $stored->token );
		if ( $status->isOK() ) {
			$this->store->settle( $stored );
		} else {
			$this->logger->warning(
				'The mail for notice {id} was not taken: {reason}',
				[ 'id' => $stored->id, 'reason' => self::reason( $status ) ]
			);
		}
		return $status->isOK();
	}

	/** Mail servers quote the recipient, and a log must not tell who gets alerts. */
	private static function reason( StatusValue $status ): string {
		$text = wfMessage( $status->getMessages()[0] )->inLanguage( 'en' )->useDatabase( false )->plain();
		return preg_replace( '/(?<=recipient: ).*?>|[^\s<>]+@[^\s<>]+/', '…', $text );
	}
}
