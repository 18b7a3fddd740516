<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Parser\ParserOutput;
use MediaWiki\Title\Title;

/** What a page's FAQ markup says, and how to write it. */
class Markup {

	public const ANSWERS = 'footpath-answers';
	public const ELABORATES = 'footpath-elaborates';
	public const REBUTS = 'footpath-rebuts';
	public const SOURCE = 'footpath-source';
	public const RETRACTED = 'footpath-retracted';
	public const SOLVED = 'footpath-solved';
	public const MAX_TARGETS = 20;

	/** @param Title[] $targets */
	private function __construct(
		public readonly Kind $kind,
		public readonly array $targets,
		public readonly ?Title $source,
		public readonly ?Title $solution,
		public readonly bool $retracted
	) {
	}

	/** A page is of one kind, so a rebuttal outranks an elaboration, and that an answer. */
	public static function in( ParserOutput $output, bool $isQuestion ): self {
		$titles = static fn ( string $function ) => array_values( array_filter( array_map(
			static fn ( $text ) => Title::newFromText( (string)$text ),
			array_keys( $output->getExtensionData( $function ) ?? [] )
		) ) );
		$kind = match ( true ) {
			$isQuestion => Kind::Question,
			(bool)$titles( self::REBUTS ) => Kind::Rebuttal,
			(bool)$titles( self::ELABORATES ) => Kind::Elaboration,
			default => Kind::Answer,
		};
		return new self(
			$kind,
			array_slice( $titles( self::functionOf( $kind ) ), 0, self::MAX_TARGETS ),
			$titles( self::SOURCE )[0] ?? null,
			$titles( self::SOLVED )[0] ?? null,
			(bool)$output->getExtensionData( self::RETRACTED )
		);
	}

	public static function functionOf( Kind $kind ): string {
		return match ( $kind ) {
			Kind::Rebuttal => self::REBUTS,
			Kind::Elaboration => self::ELABORATES,
			default => self::ANSWERS,
		};
	}

	/** A title holds nothing that ends a call, but its fragment may. Title::newFromText() decodes the entities. */
	public static function call( string $function, Title ...$titles ): string {
		$entity = static fn ( array $match ) => '&#' . ord( $match[0] ) . ';';
		$write = static fn ( Title $title ) => $title->getPrefixedText() . ( $title->hasFragment()
			? '#' . preg_replace_callback( '/[][{}|<>~&]/', $entity, $title->getFragment() )
			: '' );
		return '{{#' . $function . ':' . implode( '|', array_map( $write, $titles ) ) . '}}';
	}

	/** @param string $call Takes the place of the function's calls, or is empty */
	public static function replace( string $function, string $call, string $text ): string {
		$old = '\{\{\s*#' . $function . ':[^{}]*\}\}';
		$rest = preg_replace( "/^$old\n|$old/i", '', $text );
		// Two lines of markup would make an empty paragraph.
		return $call . ( $call === '' || str_starts_with( $rest, '{{#footpath-' ) ? '' : "\n" ) . $rest;
	}
}
