<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Permissions\Authority;

/**
 * Takes imported posts out again, for an undo or for a person. Each method returns what became of the page, as
 * docs/protocol-faq.md names it, or null if the post had none.
 */
class Remover {

	public function __construct(
		private readonly Ledger $ledger,
		private readonly Pages $pages,
		private readonly PageWriter $writer,
		private readonly Wikitext $wikitext,
		private readonly Solutions $solutions
	) {
	}

	public function undo( Entry $entry, string $source, Authority $bot ): ?string {
		if ( !$entry->page ) {
			// The entry of a page that an admin deleted is what keeps it deleted.
			if ( !$entry->pageId ) {
				$this->ledger->release( $entry );
			}
			return null;
		}
		if ( !$entry->isComment ) {
			$outcome = $this->erase( $entry, $source, $bot );
		} else {
			$outcome = $this->pages->isEdited( $entry->pageId ) ? 'edited' : $this->cut( $entry, $source, $bot );
		}
		if ( $outcome === 'removed' ) {
			$this->ledger->release( $entry );
		}
		return $outcome;
	}

	public function forget( Entry $entry, string $source, Authority $bot ): ?string {
		$outcome = match ( true ) {
			!$entry->page => null,
			$entry->isComment => $this->cut( $entry, $source, $bot ),
			default => $this->erase( $entry, $source, $bot ),
		};
		if ( $entry->kind && $outcome && $outcome !== 'removed' ) {
			$outcome = $this->blank( $entry, $source, $outcome === 'edited' );
		}
		$this->ledger->update( [ $entry ], [ 'fia_withheld' => 1, 'fia_votes' => 0, 'fia_credit' => null ] + (
			$outcome === 'removed' ? [ 'fia_page' => 0 ] : []
		) );
		if ( $entry->pageId && $outcome !== 'removed' ) {
			$this->pages->hideHistory( $entry );
		}
		return $outcome;
	}

	private function erase( Entry $entry, string $source, Authority $bot ): string {
		return $this->pages->tie( $entry ) ?? match ( false ) {
			$this->solutions->unmark( $source, $entry ) => 'marked',
			$this->delete( $entry, $bot ) => 'refused',
			default => 'removed',
		};
	}

	private function delete( Entry $entry, Authority $bot ): bool {
		$deleted = $this->pages->erase( $entry, $bot );
		if ( $deleted ) {
			$this->writer->deleted( $entry->pageId );
		}
		return $deleted;
	}

	private function blank( Entry $entry, string $source, bool $edited ): string {
		$before = $this->pages->text( $entry->page );
		if ( $before === null ) {
			return 'unclear';
		}
		$this->solutions->unmark( $source, $entry );
		$text = $this->wikitext->placeholder( $entry->kind, $this->ledger->get( $entry->parent )?->page );
		$text = Solutions::markedAs( $text, $before );
		$this->writer->save( $entry->page, $text, $source, $this->wikitext->say( 'agent' ) );
		return $edited ? 'overwritten' : 'emptied';
	}

	private function cut( Entry $comment, string $source, Authority $bot ): string {
		$rest = $this->wikitext->withoutComment( $this->pages->text( $comment->page ) ?? '', $comment->key );
		if ( $rest === null ) {
			return 'unclear';
		}
		if ( $rest !== '' || $this->pages->isEdited( $comment->pageId ) || !$this->delete( $comment, $bot ) ) {
			$this->writer->save( $comment->page, $rest, $source, $this->wikitext->say( 'agent' ) );
			$this->pages->hideHistory( $comment );
		}
		return 'removed';
	}
}
