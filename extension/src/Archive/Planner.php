<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Outbox\Outbox;

/** Settles each new post's place and title before any is written, so that a post can link to a later one. */
class Planner {

	/** A post's last resort is its subject, which after a while is likelier to be another thread's. */
	private const SUBJECT_SECONDS = 30 * 86400;

	/** @var array<string,bool> By person */
	private array $forgotten = [];

	public function __construct(
		private readonly Ledger $ledger,
		private readonly People $people,
		private readonly Titles $titles,
		private readonly Outbox $outbox
	) {
	}

	/** @param Outline[] $outlines */
	public function prefetch( array $outlines ): void {
		$parents = array_column( $outlines, 'parents' );
		$this->ledger->prefetch( array_merge( array_column( $outlines, 'key' ), ...$parents ) );
		$this->forgotten = $this->people->areForgotten( array_column( $outlines, 'person' ) );
	}

	public function plan( int $run, Outline $post ): void {
		$known = $this->ledger->get( $post->key );
		if ( $post->kind === Entry::ALIAS ) {
			$this->alias( $run, $post, $known );
		} elseif ( $known && $known->key !== $post->key ) {
			return;
		} elseif ( !$known || ( $known->withheld && !$known->pageId && !$known->reserved ) ) {
			$person = $post->person;
			$forgotten = $this->forgotten[$person] ?? $this->people->areForgotten( [ $person ] )[$person];
			$this->place( $run, $post, $known || $forgotten );
		} elseif ( $known->page && !$known->withheld && $known->votes !== $post->votes ) {
			$this->recount( $known, $post );
		}
	}

	private function recount( Entry $known, Outline $post ): void {
		if ( $post->scored || $post->votes > $known->votes ) {
			$this->ledger->update( [ $known ], [ 'fia_votes' => $post->votes ] );
			$this->outbox->addPages( $known->kind ? [ $known->pageId ] : [] );
		}
	}

	/** A subject that comes up again leads to its latest thread. */
	private function alias( int $run, Outline $alias, ?Entry $known ): void {
		$post = $this->ledger->get( $alias->parents[0] ?? '' );
		if ( $post && $known?->key !== $alias->key && $post->id > ( $known->id ?? 0 ) ) {
			$values = [ 'fia_run' => $run, 'fia_kind' => Entry::ALIAS, 'fia_parent' => $post->key ];
			$this->ledger->add( $alias->key, $values );
		}
	}

	private function place( int $run, Outline $post, bool $withheld ): void {
		$parent = $this->parent( $post );
		$question = $this->ledger->get( $parent->question ?? '' );
		$kind = Kind::tryFrom( $post->kind );
		if ( !$question?->title() || !$parent->title() ) {
			if ( $kind !== Kind::Question ) {
				return;
			}
			$parent = $question = null;
		} elseif ( $kind === Kind::Question || ( $kind === Kind::Answer && $post->joins ) ) {
			$answers = $parent->kind === Kind::Question && $post->person !== $question->person;
			$kind = $answers ? Kind::Answer : Kind::Elaboration;
		} elseif ( $kind === Kind::Answer ) {
			$parent = $question;
		}
		$title = match ( $kind ) {
			null => null,
			Kind::Question => $withheld ? $this->titles->neutral() : $this->titles->question( $post->title ),
			default => $this->titles->response( $question->title(), $kind ),
		};
		$this->ledger->add( $post->key, [
			'fia_run' => $run,
			'fia_kind' => $kind->value ?? Entry::COMMENT,
			'fia_parent' => $parent->key ?? '',
			'fia_question' => $question->key ?? $post->key,
			'fia_person' => $post->person,
			'fia_time' => $post->time,
			'fia_votes' => $withheld ? 0 : $post->votes,
			'fia_withheld' => (int)$withheld,
			'fia_title' => $title?->getPrefixedDBkey(),
		] );
	}

	/** A comment has no page to respond to, and a forgotten post may have none. What they responded to stands in. */
	private function parent( Outline $post ): ?Entry {
		$parent = null;
		foreach ( $post->parents as $rank => $key ) {
			$found = $this->ledger->get( $key );
			$age = $post->time - ( $found->time ?? 0 );
			$sure = $found?->key === $key || $rank < count( $post->parents ) - 1;
			$parent ??= $sure || ( $age >= 0 && $age <= self::SUBJECT_SECONDS ) ? $found : null;
		}
		while ( $parent && ( $parent->isComment || ( $parent->withheld && !$parent->title() ) ) ) {
			$above = $this->ledger->get( $parent->parent );
			$parent = $above?->id < $parent->id ? $above : null;
		}
		return $parent;
	}
}
