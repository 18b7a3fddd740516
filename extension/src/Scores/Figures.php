<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\JsonFields;
use stdClass;
use UnexpectedValueException;

/** A page's value in every measure. */
class Figures {

	/** @param array<string,?float> $values By the measure's name */
	private function __construct(
		private readonly array $values,
		public readonly int $ratings,
		public readonly int $minReaders
	) {
	}

	/** @throws UnexpectedValueException */
	public static function fromJson( JsonFields $fields, int $minReaders ): self {
		return new self(
			self::each( static fn ( Measure $measure ) => $measure->read( $fields ) ),
			$fields->has( 'ratings' ) ? $fields->int( 'ratings', 0, 0xFFFFFFFF ) : 0,
			$minReaders
		);
	}

	public static function fromRow( stdClass $row ): self {
		return new self(
			self::each( static fn ( Measure $measure ) => Figure::fromColumn( $row->{$measure->column()} ) ),
			(int)$row->fpsc_ratings,
			(int)$row->fpsc_min_readers
		);
	}

	/** @return string[] */
	public static function columns(): array {
		$measures = array_map( static fn ( Measure $measure ) => $measure->column(), Measure::cases() );
		return [ ...$measures, 'fpsc_ratings', 'fpsc_min_readers' ];
	}

	public function toRow(): array {
		$measures = array_map( Figure::toColumn( ... ), array_values( $this->values ) );
		return array_combine( self::columns(), [ ...$measures, $this->ratings, $this->minReaders ] );
	}

	public function of( Measure $measure ): ?float {
		return $this->values[$measure->value];
	}

	private static function each( callable $read ): array {
		return array_combine( array_column( Measure::cases(), 'value' ), array_map( $read, Measure::cases() ) );
	}
}
