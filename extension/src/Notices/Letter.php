<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Title\Title;

/** A notice worded for its recipient: the one source of its mail, its web notification and its place on the wiki. */
class Letter {

	/**
	 * @param Section[] $sections
	 * @param Sentence[] $gist What a web notification has room for
	 * @param Title $target Where the action leads
	 */
	public function __construct(
		public readonly Sentence $headline,
		public readonly Sentence $opening,
		public readonly array $sections,
		public readonly array $gist,
		public readonly Sentence $action,
		public readonly Title $target
	) {
	}
}
