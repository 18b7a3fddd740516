<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\Scores\PageSet;
use MediaWiki\User\Options\UserOptionsLookup;
use MediaWiki\User\User;

class MailComposer {

	public function __construct(
		private readonly UserOptionsLookup $options,
		private readonly UnsubscribeLinks $links
	) {
	}

	/** @return ?Mail Null if the member may see nothing of the notice */
	public function compose( Notice $notice, User $member, PageSet $pages, bool $preview = false ): ?Mail {
		$recipient = Recipient::forMail( $member, $this->options, $pages );
		$letter = $notice->letter( $recipient );
		$topic = $notice->kind->topic();
		return $letter
			? new Mail( $recipient, $letter, $topic, $this->links->url( $member, $topic, signed: !$preview ) )
			: null;
	}
}
