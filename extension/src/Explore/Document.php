<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

use MediaWiki\Title\Title;

/** A page or an outside document that one reader may be told of. */
class Document {

	public const FIRST_OUTSIDE_ID = 1 << 40;

	/**
	 * @param Title|WebAddress|null $target Null for an outside document of which only the id is known
	 * @param string[] $snippet Plain text in parts, of which every second one matched
	 */
	public function __construct(
		public readonly int $id,
		public readonly Title|WebAddress|null $target = null,
		public readonly string $name = '',
		public readonly array $snippet = []
	) {
	}

	public static function isOutside( int $id ): bool {
		return $id >= self::FIRST_OUTSIDE_ID;
	}

	/** @param string[] $snippet */
	public static function ofPage( Title $page, array $snippet = [] ): self {
		return new self( $page->getId(), $page, $page->getPrefixedText(), $snippet );
	}
}
