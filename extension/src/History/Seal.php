<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\History;

use stdClass;

/**
 * Stands for the start of a history: the number of its revisions, and a sum of one term for each, which depends on the
 * revision's id, its author, whether that is a claimed pseudonym, and what is hidden of it. The database can check a
 * sum without sending the rows.
 */
class Seal {

	private const CLAIMED = 9973 * 16;

	public function __construct( private readonly int $revisions = 0, private readonly int $sum = 0 ) {
	}

	/** The same as the term in with(). Squaring keeps one revision's change from cancelling its neighbours'. */
	public static function termSql( string $claimant ): string {
		return '( ( rev_id % 1000003 ) * ( rev_id % 1000003 ) % 999983 + 1 )'
			. " * ( rev_actor % 9973 * 16 + rev_deleted + 1 + ( $claimant > 0 ) * " . self::CLAIMED . ' )';
	}

	public function with( stdClass $revision ): self {
		$term = ( ( (int)$revision->rev_id % 1000003 ) ** 2 % 999983 + 1 )
			* ( (int)$revision->rev_actor % 9973 * 16 + (int)$revision->rev_deleted + 1
				+ ( $revision->claimant ? self::CLAIMED : 0 ) );
		return new self( $this->revisions + 1, $this->sum + $term );
	}

	public function toString(): string {
		return "$this->revisions/$this->sum";
	}
}
