<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

/** One member's answers to one panel. */
class Ballot {

	/**
	 * @param array<string,string> $answers Options' keys by items' keys, with those of items that have left the page
	 * @param bool $shown Whether other members may see the competence
	 * @param ?int $competence In percent
	 * @param array<string,int> $versions The panel's version when each answer was given, by the item's key
	 */
	public function __construct(
		public readonly array $answers = [],
		public readonly bool $shown = false,
		public readonly ?int $competence = null,
		public readonly int $version = 0,
		public readonly array $versions = []
	) {
	}

	public static function fromRow( object $row ): self {
		return new self(
			json_decode( $row->fba_answers, true ),
			(bool)$row->fba_shown,
			$row->fba_competence === null ? null : (int)$row->fba_competence,
			(int)$row->fba_version,
			json_decode( $row->fba_versions, true )
		);
	}
}
