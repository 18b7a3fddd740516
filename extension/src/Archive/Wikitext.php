<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Faq\Index\Markup;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Threads\Topics;
use MediaWiki\Language\Language;
use MediaWiki\Title\Title;

/** What the import writes round a post. Its own words have the role `note`, which the sidecar does not learn from. */
class Wikitext {

	private const COMMENT_START = '<div id="imported-';
	private const COMMENT_END = "</small>\n</div>";

	public function __construct( private readonly Language $language ) {
	}

	/**
	 * @param Title[] $linked
	 * @param Title[] $categories
	 */
	public function question( Post $post, ?Title $original, array $linked, array $categories ): string {
		$item = static fn ( Title $title ) => "\n* " . self::link( $title );
		$category = static fn ( Title $title ) => "[[{$title->getPrefixedText()}]]";
		return self::lines(
			$original ? self::note( 'duplicate', "''{$this->say( 'duplicate', self::link( $original ) )}''" ) : '',
			$post->text,
			$linked ? self::note( 'linked', $this->say( 'linked' ) ) . implode( array_map( $item, $linked ) ) : '',
			$this->credit( $post ),
			...array_map( $category, $categories )
		);
	}

	public function response( Post $post, Kind $kind, Title $target ): string {
		return self::lines( Markup::call( Markup::functionOf( $kind ), $target ), $post->text, $this->credit( $post ) );
	}

	public function category( string $tag, string $source ): string {
		return $this->say( 'category', wfEscapeWikiText( $tag ), wfEscapeWikiText( $source ) );
	}

	/** What holds the place of a forgotten post. Retracting it keeps it from counting as an answer. */
	public function placeholder( Kind $kind, ?Title $target ): string {
		$calls = ( $kind === Kind::Question ? '' : Markup::call( Markup::RETRACTED ) )
			. ( $target ? Markup::call( Markup::functionOf( $kind ), $target ) : '' );
		return self::lines( $calls, self::note( 'removed', "''{$this->say( 'removed' )}''" ) );
	}

	/** @param Post[] $comments */
	public function withComments( string $talk, array $comments ): string {
		$source = wfEscapeWikiText( $comments[0]->credit->source );
		$topic = str_ends_with( $talk, self::COMMENT_END )
			? $talk
			: ltrim( "$talk\n\n== {$this->say( 'comments', $source )} ==\n" ) . Topics::mark( '' );
		foreach ( $comments as $comment ) {
			// The date and zone at the end of the line are what comments are counted by.
			$date = $this->language->timeanddate( wfTimestamp( TS_MW, $comment->time ), false, false );
			$topic .= "\n" . self::COMMENT_START . "$comment->key\" style=\"margin:1em 0\">\n$comment->text\n"
				. "<small role=\"note\">{$this->attribution( 'comment', $comment->credit, "$date (UTC)" )}"
				. self::COMMENT_END;
		}
		return $topic;
	}

	/** @return ?string Its markup. Empty if it is gone, and null if its end cannot be told. */
	public static function comment( string $talk, string $key ): ?string {
		$start = strpos( $talk, self::COMMENT_START . $key );
		if ( $start === false ) {
			return '';
		}
		$end = strpos( $talk, self::COMMENT_END, $start );
		$comment = $end === false ? null : substr( $talk, $start, $end + strlen( self::COMMENT_END ) - $start );
		return substr_count( $comment ?? '', self::COMMENT_START ) === 1 ? $comment : null;
	}

	/** Leaves the post's words, and all that people have added. */
	public static function withoutName( string $text, Entry $entry ): string {
		$start = self::COMMENT_START;
		$credit = $entry->isComment
			? "~$start$entry->key(?:[^<]++|(?!$start)<)*?<small role=\"note\">\\K[^\n]*?(?=</small>)~"
			: '~\n?<div class="footpath-imported-credit"[^\n]*?</small></div>~';
		return preg_replace( $credit, '', $text, 1 ) ?? $text;
	}

	/** @param array<string,Title> $titles By the full titles that they replace in links and the FAQ's markup */
	public static function retitled( string $text, array $titles ): string {
		$replace = static function ( array $match ) use ( $titles ): string {
			$title = $titles[$match[2]] ?? null;
			if ( !$title ) {
				return $match[0];
			}
			$label = $match[3] ?? '';
			$repeats = html_entity_decode( $label, ENT_QUOTES | ENT_HTML5 ) === '|' . explode( ':', $match[2], 2 )[1];
			return $match[1] . $title->getPrefixedText()
				. ( $repeats ? '|' . wfEscapeWikiText( $title->getText() ) : $label );
		};
		return preg_replace_callback( '/(\[\[|\{\{#footpath-\w+:)([^][{}|]++)(\|[^][]*+(?=\]\]))?/', $replace, $text );
	}

	public static function withoutComment( string $talk, string $comment ): string {
		[ $above, $below ] = explode( $comment, $talk, 2 );
		$rest = rtrim( $above ) . $below;
		$emptyTopic = '/^==[^\n]*==\n' . preg_quote( Topics::mark( '' ), '/' ) . '\s*(?=^==[^=]|\z)/m';
		return trim( preg_replace( $emptyTopic, '', $rest ) );
	}

	public function say( string $what, string ...$parameters ): string {
		return wfMessage( "footpath-import-$what", ...$parameters )->inContentLanguage()->plain();
	}

	private function credit( Post $post ): string {
		$date = $this->language->date( wfTimestamp( TS_MW, $post->time ), false, false );
		return self::note( 'credit', "<small>{$this->attribution( 'credit', $post->credit, $date )}</small>" );
	}

	private function attribution( string $form, Credit $credit, string $date ): string {
		$origin = self::webLink( $credit->url, $credit->source );
		if ( $credit->licence !== '' ) {
			$origin = $this->say( 'licensed', $origin, self::webLink( $credit->licenceUrl(), $credit->licence ) );
		}
		return $this->say( $form, self::webLink( $credit->profile, $credit->author ), $origin, $date );
	}

	private static function webLink( string $url, string $words ): string {
		$label = '<bdi>' . wfEscapeWikiText( $words ) . '</bdi>';
		return $url === '' ? $label : "[$url $label]";
	}

	private static function link( Title $title ): string {
		return "[[{$title->getPrefixedText()}|" . wfEscapeWikiText( $title->getText() ) . ']]';
	}

	private static function note( string $what, string $words ): string {
		return "<div class=\"footpath-imported-$what\" role=\"note\">$words</div>";
	}

	private static function lines( string ...$parts ): string {
		return implode( "\n", array_filter( $parts, 'strlen' ) );
	}
}
