<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Title\Title;

/**
 * Gives a forgotten person's thread neutral titles. A move would leave the old ones in a log and in edit summaries, so
 * the pages are renamed in place, which is safe only while nothing but the import has touched or named them.
 */
class Renamer {

	private const MAX_PAGES = 300;

	public function __construct(
		private readonly Ledger $ledger,
		private readonly Titles $titles,
		private readonly Pages $pages,
		private readonly History $history,
		private readonly PageWriter $writer,
		private readonly Wikitext $wikitext
	) {
	}

	/** @return array<string,string> By full title, `renamed` for the question's new one or `titled` for those that stay */
	public function neutralise( Entry $question, string $source ): array {
		$entries = $this->ledger->ofThread( $question );
		$own = self::byId( array_filter( array_column( $entries, 'page' ) ) );
		$talks = array_filter( array_map( static fn ( Title $title ) => $title->getTalkPageIfDefined(), $own ) );
		$own += self::byId( array_filter( $talks, static fn ( Title $talk ) => $talk->exists() ) );
		$all = $own + self::byId( array_merge( ...array_map( $this->pages->naming( ... ), array_values( $own ) ) ) );
		$safe = count( $all ) <= self::MAX_PAGES
			&& !in_array( null, array_column( $entries, 'page' ), true )
			&& !array_filter( [ ...$own, ...$talks ], $this->history->isLogged( ... ) )
			&& !array_filter( $all, $this->isPeoples( ... ) );
		$new = $safe ? $this->newTitles( $entries ) : [];
		if ( !$safe || array_filter( $new, $this->titles->isTaken( ... ) ) ) {
			$named = static fn ( Title $title ) => $title->getPrefixedText();
			return array_fill_keys( array_map( $named, $all ), 'titled' );
		}
		foreach ( $own as $id => $title ) {
			$all[$id] = $new[$title->getPrefixedText()];
			$this->writer->rename( $id, $title, $all[$id] );
		}
		$this->ledger->refresh();
		foreach ( $all as $id => $title ) {
			$this->rewrite( $id, $title, $new, $source );
		}
		return [ $all[$question->pageId]->getPrefixedText() => 'renamed' ];
	}

	private function isPeoples( Title $title ): bool {
		return $this->history->isEdited( $title->getId() ) || !$this->ledger->onPage( $title->getId() )
			|| $this->pages->text( $title ) === null;
	}

	/**
	 * @param Entry[] $entries
	 * @return array<string,Title> By the old full title
	 */
	private function newTitles( array $entries ): array {
		$question = $this->titles->neutral();
		$titles = [];
		foreach ( array_filter( $entries, static fn ( Entry $entry ) => $entry->kind ) as $entry ) {
			$title = $entry->key === $entry->question ? $question : $this->titles->response( $question, $entry->kind );
			$titles[$entry->page->getPrefixedText()] = $title;
			$titles[$entry->page->getTalkPageIfDefined()->getPrefixedText()] = $title->getTalkPageIfDefined();
		}
		return $titles;
	}

	/** @param array<string,Title> $new */
	private function rewrite( int $pageId, Title $title, array $new, string $source ): void {
		$before = $this->pages->text( $title );
		$text = Wikitext::retitled( $before, $new );
		if ( $text === $before ) {
			$this->writer->updateLinks( $title );
		} else {
			$this->writer->save( $title, $text, $source, $this->wikitext->say( 'agent' ) );
		}
		$this->history->hidePast( $title, $pageId );
	}

	/**
	 * @param Title[] $titles
	 * @return array<int,Title>
	 */
	private static function byId( array $titles ): array {
		return array_combine( array_map( static fn ( Title $title ) => $title->getId(), $titles ), $titles );
	}
}
