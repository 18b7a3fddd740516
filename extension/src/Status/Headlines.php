<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use MediaWiki\Extension\Footpath\JsonFields;
use UnexpectedValueException;

/** What the latest `footpath report` opens with. */
class Headlines {

	private const MAX_ITEMS = 8;
	private const MAX_BYTES = 500;

	/** @param array<array{finding:string,detail:string}> $items Plain text in English */
	public function __construct( public readonly int $time, public readonly array $items ) {
	}

	/** @throws UnexpectedValueException */
	public static function read( JsonFields $fields, int $time ): self {
		return new self( $time, array_map( static fn ( JsonFields $item ) => [
			'finding' => $item->text( 'finding', self::MAX_BYTES ),
			'detail' => $item->text( 'detail', self::MAX_BYTES ),
		], $fields->objects( 'headlines', self::MAX_ITEMS ) ) );
	}

	public static function fromJson( string $json ): self {
		$fields = JsonFields::fromJson( $json );
		return self::read( $fields, $fields->int( 'time' ) );
	}

	public function toJson(): string {
		return json_encode( [ 'time' => $this->time, 'headlines' => $this->items ], JSON_THROW_ON_ERROR );
	}
}
