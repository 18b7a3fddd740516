<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\SpecialPage\SpecialPage;

/** A page that the recipient found interesting has changed substantially. */
class Alert implements News {

	private function __construct(
		public readonly int $page,
		public readonly int $revision,
		public readonly int $since
	) {
	}

	public static function fromJson( JsonFields $fields ): self {
		return new self( $fields->pageId( 'page' ), $fields->int( 'revision', 1 ), $fields->int( 'since' ) );
	}

	public function pageIds(): array {
		return [ $this->page ];
	}

	public function revisionIds(): array {
		return [ $this->revision, $this->since ];
	}

	public function letter( Recipient $recipient, int $minReaders ): ?Letter {
		$title = $recipient->title( $this->page );
		if ( !$title || !$recipient->sees( $this->page, $this->revision ) ) {
			return null;
		}
		$comparable = $recipient->sees( $this->page, $this->since );
		return new Letter(
			$recipient->sentence( 'footpath-alert-headline', $title ),
			$recipient->sentence( 'footpath-alert-opening', $title ),
			[],
			[ $recipient->sentence( 'footpath-alert-gist' ) ],
			$recipient->sentence( $comparable ? 'footpath-alert-action' : 'footpath-alert-action-read' ),
			$comparable ? SpecialPage::getTitleFor( 'Diff', "$this->since/$this->revision" ) : $title
		);
	}
}
