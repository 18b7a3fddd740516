<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Parser\Sanitizer;

/** The wikitext of topics on a talk page. The page is the only record, so counts follow any edit or revert. */
class Topics {

	public const FUNCTION = WikitextHandler::FUNCTION;
	/** A page property holds 64 kB. */
	private const MAX_SECTIONS = 200;
	private const MAX_ANCHOR_BYTES = 255;

	private const MARK = '/\{\{#' . self::FUNCTION . ':([^{}|]*)\}\}/';
	/** In every language, a signature's date has a year and ends with the time zone in brackets. */
	private const SIGNATURE_END = '/\p{Nd}{4}[^\n\[\]]{0,40}\([^()\n]{2,12}\)(?:\h|<\/\w+>|\p{Cf})*$/mu';

	/** @param string $anchor Empty for the whole page */
	public static function mark( string $anchor ): string {
		return '{{#' . self::FUNCTION . ':' . wfEscapeWikiText( $anchor ) . '}}';
	}

	/** The HTML id of the topics about a section. A browser goes to the first. */
	public static function id( string $anchor ): string {
		return 'footpath-about-' . substr( md5( $anchor ), 0, 8 );
	}

	public static function sign( string $text ): string {
		$text = rtrim( preg_replace( '/(?<!~)~{4}\s*$/', '', $text ) );
		// On the line of a table's end or a heading, a signature would break it.
		return $text . ( preg_match( '/(\|\}|=)$/', $text ) ? "\n" : ' ' ) . '~~~~';
	}

	public static function reply( string $text ): string {
		return "\n:" . preg_replace( '/\s*\n\s*/', "\n:", self::sign( $text ) );
	}

	/** @return array<string,int> Comments and replies by anchor, with '' for the page as a whole */
	public static function count( string $talk ): array {
		$counts = [];
		// An unclosed tag ends the search, or each of many would be read to the end of the page.
		$talk = preg_replace( '~<!--.*?(?:-->|\z)|<(nowiki|pre)>.*?(?:</\1>|\z(*COMMIT)(*FAIL))~s', '', $talk )
			?? $talk;
		foreach ( preg_split( '/^==(?!=).*==\h*$/m', $talk ) as $topic ) {
			if ( preg_match( self::MARK, $topic, $mark ) ) {
				$anchor = self::anchor( $mark[1] );
				$counts[$anchor] = ( $counts[$anchor] ?? 0 ) + max( 1, preg_match_all( self::SIGNATURE_END, $topic ) );
			}
		}
		$fits = static fn ( $anchor ) => strlen( (string)$anchor ) <= self::MAX_ANCHOR_BYTES;
		return array_slice( array_filter( $counts, $fits, ARRAY_FILTER_USE_KEY ), 0, self::MAX_SECTIONS, true );
	}

	public static function anchor( string $argument ): string {
		return strtr( Sanitizer::decodeCharReferences( trim( $argument ) ), ' ', '_' );
	}

	/** @return string A topic's first comment, without its heading, mark and signature */
	public static function firstComment( string $topic ): string {
		$text = preg_replace( [ '/^=.*=\h*$/m', self::MARK ], '', $topic, 1 );
		if ( preg_match( self::SIGNATURE_END, $text, $end, PREG_OFFSET_CAPTURE ) ) {
			$text = substr( $text, 0, $end[0][1] );
			// The usual signature: a link to the user, perhaps one to their talk page, and the start of the date.
			$text = preg_replace( '/\[\[[^\[\]]+\]\](?: \(\[\[[^\[\]]+\]\]\))?[^\n\[\]]{0,40}$/Du', '', $text );
		}
		return trim( $text );
	}
}
