<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Page\PageRecord;

/** A contribution and all that hangs from it, as far as one reader may see. */
class Discussion {

	/**
	 * @param array<int,Contribution> $shown The root too
	 * @param array<int,Placement[]> $places By target
	 * @param array<int,int> $continued How many responses lie too deep to show, by target
	 * @param array<int,PageRecord> $mentioned The sources, and the contributions that others rest on
	 * @param array<int,string> $authors The name to show for each account, unless it is hidden
	 * @param array<string,Body> $bodies By the passage's key
	 */
	public function __construct(
		public readonly Contribution $root,
		public readonly array $shown,
		public readonly array $places,
		public readonly array $continued,
		public readonly array $mentioned,
		public readonly array $authors,
		public readonly array $bodies
	) {
	}

	/** Deleted and unreadable are alike, so that the reader cannot tell which it is. */
	public function lacksSource( Contribution $one ): bool {
		return $one->namesSource && !isset( $this->mentioned[$one->source] );
	}

	public function stands( Contribution $one ): bool {
		return !$one->retracted && !$this->lacksSource( $one );
	}

	public function html( Passage $passage ): string {
		return $this->bodies[$passage->key()]->html;
	}
}
