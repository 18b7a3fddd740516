<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;
use MediaWiki\User\UserIdentity;
use stdClass;

/** A saved search. */
class Research {

	public const COLUMNS = [
		...Listing::COLUMNS, 'fre_owner', 'fre_notes', 'fre_bookmarks', 'fre_query', 'fre_reason', 'fre_origin',
		'fre_origin_owner',
	];

	/**
	 * @param string $reason Why a moderator removed it
	 * @param int $origin The one that it was forked from, or 0
	 */
	private function __construct(
		public readonly int $id,
		public readonly int $owner,
		public readonly Audience $audience,
		public readonly int $updated,
		public readonly Content $content,
		public readonly string $reason,
		public readonly int $origin,
		public readonly int $originOwner
	) {
	}

	public static function fromRow( stdClass $row ): self {
		return new self(
			(int)$row->fre_id,
			(int)$row->fre_owner,
			Audience::from( (int)$row->fre_audience ),
			(int)$row->fre_updated,
			Content::fromRow( $row ),
			$row->fre_reason,
			(int)$row->fre_origin,
			(int)$row->fre_origin_owner
		);
	}

	public function isOwnedBy( UserIdentity $user ): bool {
		return $this->owner === $user->getId();
	}

	public function page( string $action = '' ): Title {
		return SpecialPage::getTitleFor( 'Research', rtrim( "$this->id/$action", '/' ) );
	}
}
