<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\JsonFields;
use UnexpectedValueException;

/** What only a page's authors are shown. Its properties are named as in the protocol, and stored so. */
class Details {

	/**
	 * @param Week[] $trend
	 * @param Edit[] $edits
	 * @param Path[] $sources
	 * @param Path[] $destinations
	 * @param Path[] $wanted
	 */
	private function __construct(
		public readonly array $trend,
		public readonly array $edits,
		public readonly array $sources,
		public readonly array $destinations,
		public readonly array $wanted
	) {
	}

	/** @throws UnexpectedValueException */
	public static function fromJson( JsonFields $fields ): self {
		return new self(
			array_map( Week::fromJson( ... ), $fields->objects( 'trend', 26 ) ),
			array_map( Edit::fromJson( ... ), $fields->objects( 'edits', 10_000 ) ),
			array_map( Path::fromJson( ... ), $fields->objects( 'sources', 5 ) ),
			array_map( Path::fromJson( ... ), $fields->objects( 'destinations', 5 ) ),
			array_map( Path::fromJson( ... ), $fields->objects( 'wanted', 5 ) )
		);
	}

	/** @return int[] */
	public function pageIds(): array {
		return array_column( [ ...$this->sources, ...$this->destinations, ...$this->wanted ], 'page' );
	}

	/** @return Edit[] */
	public function editsBy( int ...$userIds ): array {
		$isTheirs = static fn ( Edit $edit ) => in_array( $edit->user, $userIds, true );
		return array_values( array_filter( $this->edits, $isTheirs ) );
	}
}
