<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\JsonFields;

/** Someone has answered, elaborated, rebutted, linked to or commented on the recipient's contribution. */
class Response implements News {

	/**
	 * @param int $by The page that responds
	 * @param int $revision That of a comment, or 0
	 */
	public function __construct(
		public readonly string $how,
		public readonly int $page,
		public readonly int $by,
		public readonly int $revision
	) {
	}

	public static function fromJson( JsonFields $fields ): self {
		return new self(
			$fields->oneOf( 'how', 'answer', 'elaboration', 'rebuttal', 'link', 'comment' ),
			$fields->pageId( 'page' ),
			$fields->pageId( 'by' ),
			$fields->int( 'revision' )
		);
	}

	public function pageIds(): array {
		return [ $this->page, $this->by ];
	}

	public function revisionIds(): array {
		return $this->revision ? [ $this->revision ] : [];
	}

	public function letter( Recipient $recipient, int $minReaders ): ?Letter {
		$own = $recipient->title( $this->page );
		$other = $recipient->title( $this->by );
		if ( !$own || !$other || ( $this->revision && !$recipient->sees( $this->by, $this->revision ) ) ) {
			return null;
		}
		return new Letter(
			$recipient->sentence( "footpath-response-headline-$this->how", $own ),
			$recipient->sentence( "footpath-response-opening-$this->how", $own, $other ),
			[],
			[ $recipient->sentence( 'footpath-response-gist', $other ) ],
			$recipient->sentence( 'footpath-response-action' ),
			$other
		);
	}
}
