<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Scores\PageSet;
use MediaWiki\Extension\Footpath\Scores\PageSetLookup;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\User\UserIdentity;

/** The notices of a context's own user, worded as things stand now. */
class Inbox {

	/** @var array<int,array{array<int,StoredNotice>,PageSet}> By user, because Echo asks for one notice at a time */
	private array $loaded = [];

	public function __construct(
		private readonly Settings $settings,
		private readonly NoticeStore $store,
		private readonly PageSetLookup $pages
	) {
	}

	/** @return iterable<StoredNotice,Letter> Newest first */
	public function letters( IContextSource $context ): iterable {
		foreach ( $this->load( $context->getUser() )[0] as $id => $stored ) {
			$letter = $this->letter( $context, $id );
			if ( $letter ) {
				yield $stored => $letter;
			}
		}
	}

	public function letter( IContextSource $context, int $id ): ?Letter {
		[ $notices, $pages ] = $this->load( $context->getUser() );
		$notice = ( $notices[$id] ?? null )?->notice;
		return $notice?->kind->topic()->isOn( $this->settings )
			? $notice->letter( new Recipient( $context, $pages ) )
			: null;
	}

	private function load( UserIdentity $member ): array {
		if ( !isset( $this->loaded[$member->getId()] ) ) {
			$notices = array_column( $this->store->of( $member ), null, 'id' );
			$pages = Notice::pagesOf( array_column( $notices, 'notice' ), $this->pages, false );
			$this->loaded[$member->getId()] = [ $notices, $pages ];
		}
		return $this->loaded[$member->getId()];
	}
}
