<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Context\IContextSource;
use MediaWiki\Html\Html;
use MediaWiki\Message\Message;
use MediaWiki\Title\Title;

/** A message that can be given as text or as HTML. Its parameters are never parsed. */
class Sentence {

	/** @param array<Title|string|int|float> $parameters */
	public function __construct(
		private readonly IContextSource $context,
		private readonly string $key,
		private readonly array $parameters
	) {
	}

	public function text(): string {
		return $this->message(
			fn ( Title $title ) => Message::plaintextParam( $this->isolated( $title->getPrefixedText() ) )
		)->text();
	}

	/** @param ?callable(Title,string):string $link Wraps a title's HTML. Without it, titles are not linked. */
	public function html( ?callable $link = null ): string {
		$html = $this->message( static function ( Title $title ) use ( $link ) {
			$label = Html::element( 'bdi', [], $title->getPrefixedText() );
			return Message::rawParam( $link ? $link( $title, $label ) : $label );
		} )->escaped();
		// A message without a translation is in English, which would be jumbled if it ran from right to left.
		return $this->context->getLanguage()->isRTL() ? "<span dir=\"auto\">$html</span>" : $html;
	}

	/** The page that the sentence is about, if any. */
	public function subject(): ?Title {
		return current( array_filter( $this->parameters, static fn ( $value ) => $value instanceof Title ) ) ?: null;
	}

	private function message( callable $title ): Message {
		return $this->context->msg( $this->key, ...array_map( static fn ( $value ) => match ( true ) {
			$value instanceof Title => $title( $value ),
			is_string( $value ) => Message::plaintextParam( $value ),
			default => Message::numParam( $value ),
		}, $this->parameters ) );
	}

	/** What <bdi> does in HTML, but only where directions mix, since some mail programs show the characters. */
	private function isolated( string $title ): string {
		$mixes = $this->context->getLanguage()->isRTL()
			|| preg_match( '/[\x{0590}-\x{08FF}\x{FB1D}-\x{FEFC}]/u', $title );
		return $mixes ? "\u{2068}$title\u{2069}" : $title;
	}
}
