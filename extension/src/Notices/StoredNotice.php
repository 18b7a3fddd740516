<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\JsonFields;
use stdClass;

class StoredNotice {

	private function __construct(
		public readonly int $id,
		public readonly Notice $notice,
		public readonly int $time,
		public readonly string $token,
		public readonly int $attempts
	) {
	}

	public static function fromRow( stdClass $row ): self {
		$kind = Kind::from( $row->fpn_kind );
		$news = $kind->read( JsonFields::fromJson( $row->fpn_news ) );
		return new self(
			(int)$row->fpn_id,
			new Notice( $row->fpn_key, $kind, (int)$row->fpn_user, $news, (int)$row->fpn_min_readers ),
			(int)$row->fpn_time,
			$row->fpn_token,
			(int)$row->fpn_attempts
		);
	}
}
