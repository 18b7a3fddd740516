<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

/**
 * A question of a panel. Its key is a hash of its wording and its options in any order, so an answer can only ever
 * belong to what the member was asked.
 */
class Item {

	public const KEY_BYTES = 17;

	public readonly string $key;
	/** @var array<string,?string> Labels by key. Those of the kind's own options are messages. */
	public readonly array $options;

	/** @param string[] $parts The options of a choice, or the two ends of a link */
	public function __construct(
		public readonly Kind $kind,
		public readonly string $text,
		public readonly array $parts
	) {
		$keys = array_map( self::keyOf( ... ), $parts );
		$this->options = $kind === Kind::Choice
			? array_combine( $keys, $parts )
			: array_fill_keys( $kind->options(), null );
		if ( $kind === Kind::Choice ) {
			sort( $keys );
		}
		$this->key = self::keyOf( implode( "\n", [ $kind->value, $text, ...$keys ] ) );
	}

	/** The letter keeps PHP from taking a key for a number. */
	private static function keyOf( string $text ): string {
		return 'k' . substr( hash( 'sha256', $text ), 0, self::KEY_BYTES - 1 );
	}
}
