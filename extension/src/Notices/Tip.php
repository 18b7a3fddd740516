<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\JsonFields;

/** Something worth doing to a page. Only a link has a target. */
class Tip {

	public function __construct(
		public readonly string $kind,
		public readonly int $page,
		public readonly int $target
	) {
	}

	public static function fromJson( JsonFields $fields ): self {
		$kind = $fields->oneOf( 'kind', 'link', 'orphan', 'rating', 'review' );
		return new self( $kind, $fields->pageId( 'page' ), $kind === 'link' ? $fields->pageId( 'target' ) : 0 );
	}

	/** @return int[] */
	public function pageIds(): array {
		return array_filter( [ $this->page, $this->target ] );
	}

	public function sentence( Recipient $recipient ): ?Sentence {
		$titles = array_map( $recipient->title( ... ), $this->pageIds() );
		return in_array( null, $titles, true ) ? null : $recipient->sentence( "footpath-tip-$this->kind", ...$titles );
	}
}
