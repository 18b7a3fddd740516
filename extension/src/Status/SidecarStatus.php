<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use MediaWiki\Extension\Footpath\JsonFields;
use UnexpectedValueException;

/** The sidecar's own figures. The properties are the protocol's fields. */
class SidecarStatus {

	private const MAX_STARTERS = 40;

	/**
	 * @param array<string,int> $discounted Views by reason
	 * @param int[] $starters The pages for a reader of whom nothing is known, best first
	 */
	public function __construct(
		public readonly string $version = '',
		public readonly int $learnedAt = 0,
		public readonly int $pagesWaiting = 0,
		public readonly int $listsWaiting = 0,
		public readonly int $days = 30,
		public readonly int $views = 0,
		public readonly int $imported = 0,
		public readonly int $boxShown = 0,
		public readonly int $boxClicks = 0,
		public readonly array $discounted = [],
		public readonly int $servicePort = 0,
		public readonly array $starters = []
	) {
	}

	/** @throws UnexpectedValueException */
	public static function fromJson( string $json ): self {
		$fields = JsonFields::fromJson( $json );
		$reasons = $fields->object( 'discounted' );
		return new self(
			$fields->text( 'version', 64 ),
			$fields->int( 'learnedAt', 0, 0xFFFFFFFF ),
			$fields->int( 'pagesWaiting' ),
			$fields->int( 'listsWaiting' ),
			$fields->int( 'days', 1 ),
			$fields->int( 'views' ),
			$fields->int( 'imported' ),
			$fields->int( 'boxShown' ),
			$fields->int( 'boxClicks' ),
			array_combine( $reasons->names(), array_map( $reasons->int( ... ), $reasons->names() ) ),
			$fields->has( 'servicePort' ) ? $fields->int( 'servicePort', 0, 0xFFFF ) : 0,
			$fields->has( 'starters' ) ? $fields->pageIds( 'starters', self::MAX_STARTERS ) : []
		);
	}

	public function toJson(): string {
		return json_encode( [ 'discounted' => (object)$this->discounted ] + (array)$this, JSON_THROW_ON_ERROR );
	}
}
