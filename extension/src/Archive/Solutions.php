<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Faq\Index\Markup;
use MediaWiki\Extension\Footpath\Faq\Kind;

/** The solved marks of imported questions. Once a person has edited a question, its mark is theirs. */
class Solutions {

	public function __construct(
		private readonly Ledger $ledger,
		private readonly Pages $pages,
		private readonly PageWriter $writer,
		private readonly Wikitext $wikitext,
		private readonly History $history
	) {
	}

	public static function marked( string $text, ?Entry $answer ): string {
		$title = $answer?->kind === Kind::Answer && !$answer->withheld ? $answer->title() : null;
		return $title ? Markup::replace( Markup::SOLVED, Markup::call( Markup::SOLVED, $title ), $text ) : $text;
	}

	public static function markedAs( string $text, string $model ): string {
		return preg_match( '/\{\{#' . Markup::SOLVED . ':[^{}]*\}\}/', $model, $call )
			? Markup::replace( Markup::SOLVED, $call[0], $text )
			: $text;
	}

	/** @return bool Whether that changed the question */
	public function mark( string $source, Entry $answer ): bool {
		$question = $this->ledger->get( $answer->question );
		$text = $answer->page && $question?->page ? $this->pages->text( $question->page ) : null;
		return $text !== null && self::marked( $text, $answer ) !== $text
			&& $this->save( $source, $question, self::marked( $text, $answer ) );
	}

	/**
	 * A mark that outlived its answer would pass to the next page of that title.
	 *
	 * @return bool False if the mark has to stay
	 */
	public function unmark( string $source, Entry $answer ): bool {
		$question = $answer->kind === Kind::Answer ? $this->ledger->get( $answer->question ) : null;
		$text = $question?->page ? $this->pages->text( $question->page ) : null;
		return !str_contains( $text ?? '', Markup::call( Markup::SOLVED, $answer->page ) )
			|| $this->save( $source, $question, Markup::replace( Markup::SOLVED, '', $text ) );
	}

	private function save( string $source, Entry $question, string $text ): bool {
		if ( $this->history->isEdited( $question->pageId ) ) {
			return false;
		}
		$this->writer->save( $question->page, $text, $source, $this->wikitext->say( 'agent' ) );
		return true;
	}
}
