<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MailAddress;
use MediaWiki\Config\Config;
use MediaWiki\HookContainer\HookContainer;
use MediaWiki\Mail\IEmailer;
use MediaWiki\MainConfigNames;
use MediaWiki\User\User;
use StatusValue;
use Wikimedia\ScopedCallback;

/** Hands one mail to the wiki's mail set-up. */
class MailSender {

	public function __construct(
		private readonly Config $config,
		private readonly IEmailer $emailer,
		private readonly HookContainer $hooks,
		private readonly Subscriptions $subscriptions
	) {
	}

	/** @param string $token The same token gives the same Message-ID */
	public function send( Mail $mail, User $member, string $token ): StatusValue {
		$own = [
			'Message-ID' => "<footpath.$token@{$this->host()}>",
			'List-Unsubscribe' => "<$mail->unsubscribeUrl>",
			'List-Unsubscribe-Post' => 'List-Unsubscribe=One-Click',
			'Auto-Submitted' => 'auto-generated',
		];
		// UserMailer overwrites the first two if they are passed to it.
		$registration = $this->hooks->scopedRegister(
			'UserMailerTransformMessage',
			static function ( $to, $from, &$subject, &$headers ) use ( $own ): void {
				$headers = $own + $headers;
			}
		);
		$noReply = $this->config->get( MainConfigNames::NoReplyAddress );
		$html = $this->config->get( MainConfigNames::AllowHTMLEmail ) && $this->subscriptions->wantsHtml( $member );
		try {
			return $this->emailer->send(
				[ MailAddress::newFromUser( $member ) ],
				new MailAddress(
					$this->config->get( MainConfigNames::PasswordSender ),
					wfMessage( 'emailsender' )->inContentLanguage()->text()
				),
				$mail->subject(),
				$mail->text(),
				$html ? $mail->html() : null,
				$noReply ? [ 'replyTo' => new MailAddress( $noReply ) ] : []
			);
		} finally {
			ScopedCallback::consume( $registration );
		}
	}

	private function host(): string {
		$smtp = $this->config->get( MainConfigNames::SMTP );
		return ( $smtp['IDHost'] ?? '' )
			?: (string)parse_url( $this->config->get( MainConfigNames::CanonicalServer ), PHP_URL_HOST );
	}
}
