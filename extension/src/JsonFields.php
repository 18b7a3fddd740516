<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath;

use JsonException;
use UnexpectedValueException;

/**
 * Reads a JSON object that came from outside. Every method throws an UnexpectedValueException that names the field
 * and what it must be, and never repeats the input.
 */
class JsonFields {

	private const MAX_DEPTH = 8;

	private function __construct( private readonly array $fields ) {
	}

	public static function fromJson( string $json ): self {
		return self::of( self::decode( $json ) );
	}

	/** Puts a parameter of any JSON type under its name. */
	public static function fromParameter( string $name, string $json ): self {
		return new self( [ $name => self::decode( $json ) ] );
	}

	public function int( string $name, int $min = 0, int $max = PHP_INT_MAX ): int {
		$value = $this->fields[$name] ?? null;
		return is_int( $value ) && $value >= $min && $value <= $max
			? $value
			: self::refuse( $name, "a whole number from $min to $max" );
	}

	public function pageId( string $name ): int {
		return $this->int( $name, 1, 0xFFFFFFFF );
	}

	public function number( string $name, int $max, int $min = 0 ): float {
		$value = $this->fields[$name] ?? null;
		return ( is_int( $value ) || is_float( $value ) ) && $value >= $min && $value <= $max
			? $value
			: self::refuse( $name, "a number from $min to $max" );
	}

	/** A missing flag is false. */
	public function flag( string $name ): bool {
		$value = $this->fields[$name] ?? false;
		return is_bool( $value ) ? $value : self::refuse( $name, 'true or false' );
	}

	public function text( string $name, int $maxBytes ): string {
		$value = $this->fields[$name] ?? null;
		return is_string( $value ) && strlen( $value ) <= $maxBytes
			? $value
			: self::refuse( $name, "text of at most $maxBytes bytes" );
	}

	public function hex( string $name, int $digits ): string {
		$value = $this->fields[$name] ?? null;
		return is_string( $value ) && preg_match( "/^[0-9a-f]{{$digits}}\$/D", $value )
			? $value
			: self::refuse( $name, "$digits hex digits" );
	}

	public function oneOf( string $name, string ...$choices ): string {
		$value = $this->fields[$name] ?? null;
		return in_array( $value, $choices, true ) ? $value : self::refuse( $name, implode( ' or ', $choices ) );
	}

	public function object( string $name ): self {
		return self::of( $this->fields[$name] ?? null, $name );
	}

	/**
	 * @template T
	 * @param callable(self,string):T $read Reads one item, given the fields that hold it and its name in them
	 * @return T[]
	 */
	public function list( string $name, int $max, callable $read ): array {
		$items = $this->fields[$name] ?? null;
		if ( !is_array( $items ) || count( $items ) > $max ) {
			self::refuse( $name, "a list of at most $max" );
		}
		$label = "each of $name";
		return array_map( static fn ( mixed $item ) => $read( new self( [ $label => $item ] ), $label ), $items );
	}

	/** @return self[] */
	public function objects( string $name, int $max ): array {
		return $this->list( $name, $max, static fn ( self $item, string $label ) => $item->object( $label ) );
	}

	/** @return int[] */
	public function pageIds( string $name, int $max ): array {
		return $this->list( $name, $max, static fn ( self $item, string $label ) => $item->pageId( $label ) );
	}

	public function has( string $name ): bool {
		return isset( $this->fields[$name] );
	}

	/** @return string[] */
	public function names(): array {
		return array_map( 'strval', array_keys( $this->fields ) );
	}

	private static function decode( string $json ): mixed {
		try {
			return json_decode( $json, false, self::MAX_DEPTH, JSON_THROW_ON_ERROR );
		} catch ( JsonException ) {
			self::refuse( 'the parameter', 'JSON' );
		}
	}

	private static function of( mixed $value, string $name = 'the parameter' ): self {
		return is_object( $value ) ? new self( (array)$value ) : self::refuse( $name, 'an object' );
	}

	private static function refuse( string $name, string $expected ): never {
		throw new UnexpectedValueException( "$name must be $expected" );
	}
}
