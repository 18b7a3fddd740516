<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

/** Who may see a piece of research. The values are stored. */
enum Audience: int {
	case Owner = 0;
	case Everyone = 1;
	/** The owner alone, for good, since a moderator removed it or the one that it was copied from. */
	case Removed = 2;

	public function label(): string {
		return match ( $this ) {
			self::Owner => 'private',
			self::Everyone => 'public',
			self::Removed => 'removed',
		};
	}
}
