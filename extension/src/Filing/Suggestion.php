<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Title\Title;
use UnexpectedValueException;

/** Where a page may belong. Categories are named without a prefix and with spaces. */
class Suggestion {

	public const MAX_CATEGORIES = 3;

	/**
	 * @param string $misfiled The page's category that seems wrong, or empty if it has none
	 * @param array<array{string,float}> $categories Each with its probability, the best first
	 */
	public function __construct(
		public readonly int $pageId,
		public readonly string $misfiled,
		public readonly array $categories
	) {
	}

	public static function fromJson( JsonFields $suggestion ): self {
		return new self(
			$suggestion->pageId( 'page' ),
			$suggestion->text( 'misfiled', 255 ) === '' ? '' : self::category( $suggestion, 'misfiled' ),
			array_map(
				static fn ( JsonFields $one ) =>
					[ self::category( $one, 'category' ), $one->number( 'probability', 1 ) ],
				$suggestion->objects( 'categories', self::MAX_CATEGORIES )
			)
		);
	}

	/** @return string[] */
	public function names(): array {
		return array_column( $this->categories, 0 );
	}

	/**
	 * @param string[] $refused
	 * @return ?self Null if no category is left
	 */
	public function without( array $refused ): ?self {
		$left = array_filter( $this->categories, static fn ( array $one ) => !in_array( $one[0], $refused, true ) );
		return $left ? new self( $this->pageId, $this->misfiled, array_values( $left ) ) : null;
	}

	private static function category( JsonFields $fields, string $name ): string {
		$title = Title::makeTitleSafe( NS_CATEGORY, $fields->text( $name, 255 ) );
		return $title && !$title->hasFragment()
			? $title->getText()
			: throw new UnexpectedValueException( "$name must be a category's name" );
	}
}
