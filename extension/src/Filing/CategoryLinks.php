<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Title\Title;

/** Changes the category links in a page's own wikitext, and leaves all else as it is. */
class CategoryLinks {

	/** @param string[] $opaqueTags The extension tags, such as nowiki, whose content is not the page's wikitext */
	public function __construct( private readonly array $opaqueTags ) {
	}

	public function add( string $text, Title $category ): string {
		$text = rtrim( $text );
		$endsInCategory = preg_match( '/\[\[([^[\]|\n]+)[^[\]\n]*\]\]$/D', substr( $text, -1000 ), $last )
			&& self::categoryIn( $last[1] );
		return ltrim( $text . ( $endsInCategory ? "\n" : "\n\n" ), "\n" ) . "[[{$category->getPrefixedText()}]]";
	}

	/** Keeps any sort key. The text comes back unchanged if the old category is not in it. */
	public function replace( string $text, Title $old, Title $new ): string {
		$tags = implode( '|', array_map( preg_quote( ... ), [ 'includeonly', ...$this->opaqueTags ] ) );
		// A lazy match would take a step for each byte, and PCRE gives up after a million.
		$inert = "<!--(?:[^-]++|-(?!->))*+|<($tags)(?:\\s[^<>]*)?(?<!/)>(?:[^<]++|<(?!/\\1\\s*>))*+";
		return preg_replace_callback(
			"~(?:$inert)(*SKIP)(*FAIL)|\\[\\[([^[\\]|\\n]++)(?=\\||\\]\\])~is",
			static fn ( array $link ) =>
				self::categoryIn( $link[2] )?->equals( $old ) ? "[[{$new->getPrefixedText()}" : $link[0],
			$text
		) ?? $text;
	}

	/** A target that starts with a colon only links to the category. */
	private static function categoryIn( string $target ): ?Title {
		$title = strpos( ltrim( $target ), ':' ) ? Title::newFromText( rawurldecode( $target ) ) : null;
		return $title?->inNamespace( NS_CATEGORY ) ? $title : null;
	}
}
