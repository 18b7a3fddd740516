<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Title\Title;

/** Writes what was planned. docs/protocol-faq.md names the outcomes. */
class Importer {

	public function __construct(
		private readonly Ledger $ledger,
		private readonly Titles $titles,
		private readonly Wikitext $wikitext,
		private readonly Pages $pages,
		private readonly PageWriter $writer,
		private readonly Categories $categories
	) {
	}

	/**
	 * @param string[] $tags
	 * @param string[] $linked
	 * @return string[] The outcome, and `category` for each new category page
	 */
	public function contribution( Post $post, array $tags, array $linked, string $original, string $solution ): array {
		$entry = $this->ledger->get( $post->key );
		$obstacle = self::obstacle( $entry, $post );
		if ( $obstacle || !$entry->kind ) {
			return [ $obstacle ?? 'unattached' ];
		}
		$categories = [];
		if ( $entry->kind === Kind::Question ) {
			$categories = array_filter( array_combine( $tags, array_map( $this->titles->category( ... ), $tags ) ) );
			$title = fn ( string $key ) => $key === $post->key ? null : $this->ledger->get( $key )?->linkTarget();
			$text = Solutions::marked( $this->wikitext->question(
				$post,
				$title( $original ),
				array_filter( array_map( $title, array_diff( array_unique( $linked ), [ $original ] ) ) ),
				array_values( $categories )
			), $this->ledger->get( $solution ) );
		} else {
			$target = $this->targetOf( $entry, $post );
			if ( !$target ) {
				return [ 'unattached' ];
			}
			$text = $this->wikitext->response( $post, $entry->kind, $target );
		}
		$this->create( $entry, $text, $post, $post->credit );
		return [ $entry->kind->value, ...$this->categories->describe( $categories, $entry->run, $post ) ];
	}

	/**
	 * @param Post[] $comments
	 * @return string[] The outcome of each, and `talk` for each new talk page
	 */
	public function comments( array $comments ): array {
		$outcomes = [];
		$byParent = [];
		foreach ( array_column( $comments, null, 'key' ) as $comment ) {
			$entry = $this->ledger->get( $comment->key );
			$obstacle = self::obstacle( $entry, $comment );
			if ( $obstacle || !$entry->isComment ) {
				$outcomes[] = $obstacle ?? 'unattached';
			} else {
				$byParent[$entry->parent][] = $comment;
			}
		}
		foreach ( $byParent as $parent => $some ) {
			array_push( $outcomes, ...$this->discuss( $this->ledger->get( $parent )?->page, $some ) );
		}
		return $outcomes;
	}

	/**
	 * @param Post[] $comments
	 * @return string[]
	 */
	private function discuss( ?Title $subject, array $comments ): array {
		$talk = $subject?->getTalkPageIfDefined();
		$before = $talk && !$this->pages->isProtected( $talk ) ? $this->pages->text( $talk ) : null;
		if ( $before === null || ( !$talk->exists() && $this->titles->isTaken( $talk ) ) ) {
			return array_fill( 0, count( $comments ), $before === null ? 'unattached' : 'deleted' );
		}
		$text = $this->wikitext->withComments( $before, $comments );
		$time = $talk->exists() ? null : max( array_column( $comments, 'time' ) );
		$source = $comments[0]->credit->source;
		$revision = $this->writer->save( $talk, $text, $source, $this->wikitext->say( 'agent' ), $time );
		foreach ( $comments as $comment ) {
			$this->record( $this->ledger->get( $comment->key ), $revision, $comment->credit );
		}
		$outcomes = array_fill( 0, count( $comments ), Entry::COMMENT );
		return $revision->getParentId() ? $outcomes : [ ...$outcomes, 'talk' ];
	}

	/** A forgotten post gets a page, without its text or name, only when another's response needs one. */
	private function targetOf( Entry $entry, Post $response ): ?Title {
		$parent = $this->ledger->get( $entry->parent );
		if ( !$parent?->withheld || !$parent->reserved ) {
			return $parent?->page && $this->pages->isInFaq( $parent->page ) ? $parent->page : null;
		}
		$target = $parent->kind === Kind::Question ? null : $this->targetOf( $parent, $response );
		return $target || $parent->kind === Kind::Question
			? $this->create( $parent, $this->wikitext->placeholder( $parent->kind, $target ), $response, null )
			: null;
	}

	private function create( Entry $entry, string $text, Post $post, ?Credit $credit ): Title {
		$title = $entry->reserved;
		if ( $this->titles->isTaken( $title ) ) {
			$title = $entry->kind === Kind::Question
				? $this->titles->question( $title->getText() )
				: $this->titles->response( $this->ledger->get( $entry->question )?->title() ?? $title, $entry->kind );
		}
		$author = $credit->author ?? $this->wikitext->say( 'agent' );
		$revision = $this->writer->save( $title, $text, $post->credit->source, $author, $post->time );
		$this->record( $entry, $revision, $credit );
		return $title;
	}

	private function record( Entry $entry, RevisionRecord $revision, ?Credit $credit ): void {
		$this->ledger->update( [ $entry ], [
			'fia_title' => null,
			'fia_page' => $revision->getPageId(),
			'fia_revision' => $revision->getId(),
			'fia_credit' => $credit?->toJson(),
		] );
	}

	private static function obstacle( ?Entry $entry, Post $post ): ?string {
		return match ( true ) {
			!$entry => 'unattached',
			$entry->key !== $post->key => 'present',
			default => $entry->obstacle(),
		};
	}
}
