<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

/** What came of a decision. The values end the keys of the messages `footpath-filing-done-…`. */
enum Outcome: string {
	case Added = 'added';
	case Moved = 'moved';
	/** The wrong category is not in the page's own wikitext, so it stays. */
	case AddedBeside = 'beside';
	case Rejected = 'rejected';
	case Restored = 'restored';
}
