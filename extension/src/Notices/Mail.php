<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Html\Html;
use MediaWiki\MainConfigNames;
use MediaWiki\Title\Title;

/** A letter laid out as mail: as text that reads well by itself, and as HTML. */
class Mail {

	/** Encoding triples the bytes of a subject, and a line of a header may have 998. */
	private const MAX_SUBJECT_BYTES = 300;
	private const COLUMNS = 72;
	/** Mail programs load no style sheets, so these are Codex's light colours. */
	private const LINK = 'color:#36c;text-decoration:none';
	private const BUTTON = 'display:inline-block;padding:8px 16px;border-radius:2px;background:#36c;color:#fff;'
		. 'font-weight:bold;text-decoration:none';

	public function __construct(
		private readonly Recipient $recipient,
		private readonly Letter $letter,
		private readonly Topic $topic,
		public readonly string $unsubscribeUrl
	) {
	}

	public function subject(): string {
		$subject = $this->say( 'subject', $this->siteName(), $this->letter->headline->text() )->text();
		$oneLine = trim( preg_replace( '/[\x00-\x20\x7F]+/', ' ', $subject ) );
		return $this->recipient->context->getLanguage()->truncateForDatabase( $oneLine, self::MAX_SUBJECT_BYTES );
	}

	public function text(): string {
		$paragraphs = [ $this->greeting()->text(), self::line( $this->letter->opening ) ];
		foreach ( $this->letter->sections as $section ) {
			$heading = $section->heading->text();
			$paragraphs[] = implode( "\n", [
				$heading,
				str_repeat( '-', min( self::COLUMNS, mb_strwidth( $heading ) ) ),
				...array_map( static fn ( Sentence $line ) => self::line( $line, $section->isList ), $section->lines ),
			] );
		}
		$paragraphs[] = $this->address( $this->letter->action, $this->letter->target->getCanonicalURL() );
		$paragraphs[] = "-- \n" . self::line( $this->reason() ) . "\n"
			. $this->address( $this->say( 'unsubscribe' ), $this->unsubscribeUrl );
		return implode( "\n\n", $paragraphs ) . "\n";
	}

	public function html(): string {
		$link = static fn ( Title $title, string $label ) =>
			Html::rawElement( 'a', [ 'href' => $title->getCanonicalURL(), 'style' => self::LINK ], $label );
		$block = static fn ( string $tag, string $style, string $html ) =>
			Html::rawElement( $tag, [ 'style' => $style ], $html ) . "\n";
		$site = Html::element( 'bdi', [], $this->siteName() );
		$body = $block( 'p', 'margin:0;color:#54595d;font-size:14px', $site )
			. $block( 'h1', 'margin:0 0 16px;font-size:22px;line-height:1.3', $this->letter->headline->html() )
			. $block( 'p', 'margin:0 0 8px', $this->greeting()->html() )
			. $block( 'p', 'margin:0', $this->letter->opening->html( $link ) );
		foreach ( $this->letter->sections as $section ) {
			$tag = $section->isList ? 'li' : 'p';
			$lines = implode( '', array_map(
				static fn ( Sentence $line ) => $block( $tag, 'margin:0', $line->html( $link ) ),
				$section->lines
			) );
			$body .= $block( 'h2', 'margin:20px 0 4px;font-size:16px', $section->heading->html() )
				. ( $section->isList ? $block( 'ul', 'margin:0;padding:0 20px', $lines ) : $lines );
		}
		$button = [ 'href' => $this->letter->target->getCanonicalURL(), 'style' => self::BUTTON ];
		$leave = [ 'href' => $this->unsubscribeUrl, 'style' => 'color:#36c' ];
		$body .= $block( 'p', 'margin:24px 0', Html::rawElement( 'a', $button, $this->letter->action->html() ) )
			. $block(
				'p',
				'margin:0;border-top:1px solid #c8ccd1;padding-top:12px;color:#54595d;font-size:13px',
				$this->reason()->html() . '<br>' . Html::rawElement( 'a', $leave, $this->say( 'unsubscribe' )->html() )
			);
		return $this->document( $body );
	}

	private function document( string $body ): string {
		$language = $this->recipient->context->getLanguage();
		// Web mail drops the outer elements, so the language and the style are set on an inner one.
		$sheet = Html::rawElement( 'div', [
			'lang' => $language->getHtmlCode(),
			'dir' => $language->getDir(),
			'style' => 'max-width:560px;margin:0 auto;padding:24px 16px;background:#fff;color:#202122;'
				. 'font:16px/1.5 sans-serif;overflow-wrap:anywhere',
		], $body );
		$head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
			. Html::element( 'title', [], $this->subject() );
		return "<!DOCTYPE html>\n<html><head>$head</head><body style=\"margin:0\">$sheet</body></html>\n";
	}

	/** A sentence, with the address of its page on a line of its own, where no punctuation can stick to it. */
	private static function line( Sentence $sentence, bool $inList = false ): string {
		$indent = $inList ? '  ' : '';
		// Only at spaces, and by characters: wordwrap() counts bytes.
		$width = self::COLUMNS - strlen( $indent );
		$wrapped = preg_replace( "/\\G(?=.{{$width}}.)(.{1,$width}|[^ ]+) /u", "\$1\n$indent", $sentence->text() );
		$page = $sentence->subject();
		return ( $inList ? '* ' : '' ) . $wrapped . ( $page ? "\n$indent" . $page->getCanonicalURL() : '' );
	}

	private function address( Sentence $label, string $url ): string {
		return $label->text() . rtrim( $this->recipient->context->msg( 'colon-separator' )->text() ) . "\n$url";
	}

	private function greeting(): Sentence {
		return $this->say( 'greeting', $this->recipient->context->getUser()->getName() );
	}

	private function reason(): Sentence {
		return $this->say( "reason-{$this->topic->value}", $this->siteName() );
	}

	private function siteName(): string {
		return $this->recipient->context->getConfig()->get( MainConfigNames::Sitename );
	}

	private function say( string $name, string ...$parameters ): Sentence {
		return $this->recipient->sentence( "footpath-mail-$name", ...$parameters );
	}
}
