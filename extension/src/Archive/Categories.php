<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Category\Category;
use MediaWiki\Title\Title;

/** The pages of the categories that an archive's tags become. */
class Categories {

	/** @var array<string,true> */
	private array $seen = [];

	public function __construct(
		private readonly Ledger $ledger,
		private readonly Titles $titles,
		private readonly Wikitext $wikitext,
		private readonly PageWriter $writer
	) {
	}

	/**
	 * @param array<string,Title> $categories By tag
	 * @return string[] An outcome for each new page
	 */
	public function describe( array $categories, int $run, Post $question ): array {
		$outcomes = [];
		foreach ( $categories as $tag => $title ) {
			$key = md5( "category/{$title->getDBkey()}" );
			if ( !isset( $this->seen[$key] ) && !$this->titles->isTaken( $title ) ) {
				$source = $question->credit->source;
				$text = $this->wikitext->category( (string)$tag, $source );
				$agent = $this->wikitext->say( 'agent' );
				$revision = $this->writer->save( $title, $text, $source, $agent, $question->time );
				$this->ledger->add( $key, [
					'fia_run' => $run,
					'fia_kind' => Entry::CATEGORY,
					'fia_parent' => '',
					'fia_page' => $revision->getPageId(),
					'fia_revision' => $revision->getId(),
				] );
				$outcomes[] = Entry::CATEGORY;
			}
			$this->seen[$key] = true;
		}
		return $outcomes;
	}

	public static function hasMembers( Title $category ): bool {
		return Category::newFromTitle( $category )->getMembers( 1 )->count() > 0;
	}
}
