<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use stdClass;

/** A piece of research in a list. */
class Listing {

	public const COLUMNS = [ 'fre_id', 'fre_name', 'fre_audience', 'fre_updated' ];

	/** @param ?string $ownerName Null in a member's own list */
	private function __construct(
		public readonly int $id,
		public readonly string $name,
		public readonly Audience $audience,
		public readonly int $updated,
		public readonly ?string $ownerName
	) {
	}

	public static function fromRow( stdClass $row ): self {
		$audience = Audience::from( (int)$row->fre_audience );
		return new self(
			(int)$row->fre_id,
			$row->fre_name,
			$audience,
			(int)$row->fre_updated,
			$row->user_name ?? null
		);
	}
}
