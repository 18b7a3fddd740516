<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Parser\Sanitizer;

/** Finds the section headings in a rendered page, in both the markup with a wrapper and the older one without. */
class Headings {

	private const HEADING = '~(<h([1-6])\b[^>]*>)(.*?)(</h\2>)~s';
	private const EDIT_LINKS = '~<span class="mw-editsection\b.*~s';

	/** @return array<string,string> Each heading as plain text, by its anchor */
	public static function in( string $html ): array {
		$headings = [];
		preg_match_all( self::HEADING, $html, $matches, PREG_SET_ORDER );
		foreach ( $matches as [ , $start, , $inside ] ) {
			$anchor = self::anchor( $start, $inside );
			if ( $anchor !== null ) {
				$headings[$anchor] ??= Sanitizer::stripAllTags( preg_replace( self::EDIT_LINKS, '', $inside ) );
			}
		}
		return $headings;
	}

	/** @param callable(string,int):string $addition Gives the HTML to add for an anchor and a level */
	public static function annotate( string $html, callable $addition ): string {
		return preg_replace_callback( self::HEADING, static function ( array $match ) use ( $addition ): string {
			[ $whole, $start, $level, $inside, $end ] = $match;
			$anchor = self::anchor( $start, $inside );
			$added = $anchor === null ? '' : $addition( $anchor, (int)$level );
			// Where there is a wrapper it stays outside the heading, or screen readers would take it for the name.
			return str_contains( $inside, 'class="mw-headline"' ) ? $start . $inside . $added . $end : $whole . $added;
		}, $html ) ?? $html;
	}

	private static function anchor( string $start, string $inside ): ?string {
		$tag = preg_match( '~<span class="mw-headline"[^>]*>~', $inside, $headline ) ? $headline[0] : $start;
		return preg_match( '~\sid="([^"]+)"~', $tag, $id ) && $id[1] !== 'mw-toc-heading'
			? Sanitizer::decodeCharReferences( $id[1] )
			: null;
	}
}
