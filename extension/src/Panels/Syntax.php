<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

/** Reads the text between a panel's tags. docs/panels.md describes it. */
class Syntax {

	public const MAX_ITEMS = 100;
	private const MAX_OPTIONS = 10;
	private const MAX_CHARACTERS = 300;
	private const MAX_BYTES = 100_000;
	private const MARKS = [ 'yes/no' => Kind::YesNo, '1-5' => Kind::Scale, '1–5' => Kind::Scale ];

	/**
	 * @return array<string,Item> By key, in the page's order
	 * @throws SyntaxError
	 */
	public static function items( string $source ): array {
		if ( strlen( $source ) > self::MAX_BYTES ) {
			throw new SyntaxError( 'size', limit: self::MAX_BYTES );
		}
		$items = [];
		foreach ( self::blocks( $source ) as [ $line, $options ] ) {
			$item = self::item( $line, $options );
			if ( isset( $items[$item->key] ) ) {
				throw new SyntaxError( 'twice', $line );
			}
			if ( count( $items ) === self::MAX_ITEMS ) {
				throw new SyntaxError( 'items', $line, self::MAX_ITEMS );
			}
			$items[$item->key] = $item;
		}
		return $items ?: throw new SyntaxError( 'empty' );
	}

	/** @return array{string,string[]}[] Each question's line with its options */
	private static function blocks( string $source ): array {
		$blocks = [];
		foreach ( explode( "\n", preg_replace( '/<!--.*?(?:-->|$)/sD', '', $source ) ) as $written ) {
			$line = trim( preg_replace( '/[\s\x00-\x1f\x7f]+/u', ' ', $written ) );
			if ( mb_strlen( $line ) > self::MAX_CHARACTERS ) {
				throw new SyntaxError( 'long', $line, self::MAX_CHARACTERS );
			}
			if ( str_starts_with( $line, '*' ) ) {
				$last = array_key_last( $blocks ) ?? throw new SyntaxError( 'stray', $line );
				$blocks[$last][1][] = trim( substr( $line, 1 ) );
			} elseif ( $line !== '' ) {
				$blocks[] = [ $line, [] ];
			}
		}
		return $blocks;
	}

	/** @param string[] $options */
	private static function item( string $line, array $options ): Item {
		$marked = preg_match( '/^(.+?) ?\[([^][]+)]$/D', $line, $found )
			? self::MARKS[strtolower( str_replace( ' ', '', $found[2] ) )] ?? null
			: null;
		if ( $marked ) {
			return $options ? throw new SyntaxError( 'marked', $line ) : new Item( $marked, $found[1], [] );
		}
		if ( $options ) {
			if ( count( $options ) < 2 || count( $options ) > self::MAX_OPTIONS ) {
				throw new SyntaxError( 'options', $line, self::MAX_OPTIONS );
			}
			return self::areDistinct( $options )
				? new Item( Kind::Choice, $line, $options )
				: throw new SyntaxError( 'same-options', $line );
		}
		$ends = preg_split( '/ ?(?:-+>|→) ?/u', $line );
		if ( count( $ends ) === 1 ) {
			throw new SyntaxError( 'kind', $line );
		}
		return count( $ends ) === 2 && self::areDistinct( $ends )
			? new Item( Kind::Link, implode( ' → ', $ends ), $ends )
			: throw new SyntaxError( 'link', $line );
	}

	/** @param string[] $texts */
	private static function areDistinct( array $texts ): bool {
		return !in_array( '', $texts, true ) && array_unique( $texts ) === $texts;
	}
}
