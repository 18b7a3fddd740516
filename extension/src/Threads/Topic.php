<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Title\Title;

/** One section of a talk page, as it is now. */
class Topic {

	/** @param Title $link The talk page, with the topic's anchor */
	public function __construct(
		public readonly Title $link,
		public readonly string $heading,
		public readonly string $section,
		public readonly string $wikitext
	) {
	}

	/** For an edit summary, where it becomes a link to the topic. */
	public function summaryPrefix(): string {
		return '/* ' . str_replace( [ '*/', '[', ']' ], '', $this->heading ) . ' */ ';
	}
}
