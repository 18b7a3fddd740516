<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Extension\Footpath\JsonFields;
use UnexpectedValueException;

/** What the sidecar publishes for one page. */
class Publication {

	private const MAX_ENTRIES = 16;
	private const MAX_DESCRIPTION_BYTES = 4096;

	/** @param array<array{int,string,bool}> $entries Target, reason and whether the page links to it, in order */
	public function __construct(
		public readonly int $pageId,
		public readonly string $digest,
		public readonly int $revision,
		public readonly string $description,
		public readonly array $entries
	) {
	}

	/** @throws UnexpectedValueException */
	public static function fromJson( JsonFields $fields ): self {
		return new self(
			$fields->pageId( 'page' ),
			$fields->hex( 'digest', 16 ),
			$fields->int( 'revision' ),
			$fields->text( 'description', self::MAX_DESCRIPTION_BYTES ),
			array_map( static fn ( JsonFields $entry ) => [
				$entry->pageId( 'page' ),
				$entry->oneOf( 'reason', Reason::Readers->value, Reason::Text->value ),
				$entry->flag( 'linked' ),
			], $fields->objects( 'entries', self::MAX_ENTRIES ) )
		);
	}
}
