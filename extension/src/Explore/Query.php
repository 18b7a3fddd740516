<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

use MediaWiki\Request\WebRequest;

/** All that a reader has told Explore. It travels in the form, and in the URL while it is short. */
class Query {

	public const MAX_TEXT = 20000;
	/** Of each kind of mark, and of removed terms. */
	public const MAX_LIST = 100;
	public const MAX_OFFSET = 1000;
	public const MAX_SENSE = 0x7FFFFFFF;
	public const MAX_WEIGHT = 200;
	/** In percent, under the names of their fields. */
	public const WEIGHTS = [ 'wquery' => 100, 'wrelevant' => 100, 'wnotrelevant' => 100 ];
	private const MAX_TERM_BYTES = 255;

	/**
	 * @param int[] $relevant
	 * @param int[] $notRelevant
	 * @param array<string,int> $weights
	 * @param string[] $removed
	 */
	public function __construct(
		public readonly string $text = '',
		public readonly array $relevant = [],
		public readonly array $notRelevant = [],
		public readonly array $weights = self::WEIGHTS,
		public readonly string $branch = '',
		public readonly array $removed = [],
		public readonly int $sense = 0,
		public readonly int $offset = 0
	) {
	}

	public static function fromRequest( WebRequest $request ): self {
		$query = self::fromFields( $request->getText( ... ) );
		// A sense and a place in the results belong to the text that the form was sent out with.
		return $request->getCheck( 'was' ) && $request->getText( 'was' ) !== $query->textDigest()
			? $query->with( sense: 0, offset: 0 )
			: $query;
	}

	/** @param callable(string):string $field Gives a field's value, or nothing. What is malformed takes its default. */
	public static function fromFields( callable $field ): self {
		$weights = self::WEIGHTS;
		foreach ( array_keys( $weights ) as $name ) {
			if ( ctype_digit( $field( $name ) ) ) {
				$weights[$name] = min( (int)$field( $name ), self::MAX_WEIGHT );
			}
		}
		$relevant = self::ids( $field( 'relevant' ) );
		return new self(
			trim( str_replace( "\r\n", "\n", $field( 'q' ) ) ),
			$relevant,
			array_values( array_diff( self::ids( $field( 'notrelevant' ) ), $relevant ) ),
			$weights,
			self::isBranch( $field( 'branch' ) ) ? $field( 'branch' ) : '',
			self::items( $field( 'removed' ), self::isTerm( ... ) ),
			self::number( $field( 'sense' ), self::MAX_SENSE ),
			self::number( $field( 'offset' ), self::MAX_OFFSET )
		);
	}

	/** @return array<string,string> Without those that have their default */
	public function fields(): array {
		return array_map( 'strval', array_diff( [
			'q' => $this->text,
			'relevant' => implode( '|', $this->relevant ),
			'notrelevant' => implode( '|', $this->notRelevant ),
			'branch' => $this->branch,
			'removed' => implode( '|', $this->removed ),
			'sense' => $this->sense ?: '',
			'offset' => $this->offset ?: '',
		], [ '' ] ) + array_diff_assoc( $this->weights, self::WEIGHTS ) );
	}

	public function with( mixed ...$changes ): self {
		return new self( ...$changes + get_object_vars( $this ) );
	}

	/** @return int[] */
	public function marked(): array {
		return [ ...$this->relevant, ...$this->notRelevant ];
	}

	public function isBrowsing(): bool {
		return $this->text === '' && !$this->marked();
	}

	public function isTooLong(): bool {
		return mb_strlen( $this->text ) > self::MAX_TEXT;
	}

	public function textDigest(): string {
		return hash( 'crc32b', $this->text );
	}

	public static function isId( string $text ): bool {
		return (bool)preg_match( '/^[1-9]\d{0,17}$/D', $text );
	}

	public static function isBranch( string $text ): bool {
		return (bool)preg_match( '/^(c:.{1,255}|t:[1-9]\d{0,8})$/D', $text );
	}

	public static function isTerm( string $text ): bool {
		return $text !== '' && strlen( $text ) <= self::MAX_TERM_BYTES && !str_contains( $text, '|' );
	}

	public static function number( string $text, int $max ): int {
		return max( 0, min( (int)$text, $max ) );
	}

	/** @return int[] */
	private static function ids( string $list ): array {
		return array_map( 'intval', self::items( $list, self::isId( ... ) ) );
	}

	/** @return string[] */
	private static function items( string $list, callable $isValid ): array {
		$items = array_slice( explode( '|', $list, self::MAX_LIST + 1 ), 0, self::MAX_LIST );
		return array_values( array_unique( array_filter( $items, $isValid ) ) );
	}
}
