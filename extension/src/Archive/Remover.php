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
		private readonly Solutions $solutions,
		private readonly History $history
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
		$outcome = match ( true ) {
			!$entry->isComment => $this->erase( $entry, $source, $bot ),
			$this->history->isEdited( $entry->pageId ) => 'edited',
			default => $this->cut( $entry, $source, $bot, false ),
		};
		if ( $outcome !== 'removed' ) {
			return $outcome;
		}
		if ( $entry->isComment ) {
			$this->history->hidePost( $entry, false );
		}
		$this->ledger->release( $entry );
		return $entry->isCategory ? 'unused' : $outcome;
	}

	/** @param bool $overwrite Whether people's edits may be replaced and their revisions suppressed */
	public function forget( Entry $entry, string $source, Authority $bot, bool $overwrite ): ?string {
		$outcome = match ( true ) {
			!$entry->page => null,
			$entry->isComment => $this->cut( $entry, $source, $bot, $overwrite ),
			default => $this->erase( $entry, $source, $bot ),
		};
		if ( $entry->kind && $outcome && $outcome !== 'removed' && ( $overwrite || $outcome !== 'edited' ) ) {
			$outcome = $this->blank( $entry, $source, $outcome === 'edited' );
		}
		$stays = $outcome === 'edited' || $outcome === 'unclear';
		if ( $stays ) {
			$this->unname( $entry, $source );
		}
		$inHistory = $entry->pageId && $this->history->hidePost( $entry, $overwrite && !$stays );
		$outcome = $inHistory && $outcome === 'removed' ? 'history' : $outcome;
		$this->ledger->update( [ $entry ], [
			'fia_withheld' => $stays || $inHistory ? Entry::LINGERING : 1,
			'fia_votes' => 0,
			'fia_credit' => null,
		] + ( $outcome === 'removed' ? [ 'fia_page' => 0 ] : [] ) );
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

	private function unname( Entry $entry, string $source ): void {
		$before = $this->pages->text( $entry->page ) ?? '';
		$text = Wikitext::withoutName( $before, $entry );
		if ( $text !== $before ) {
			$this->writer->save( $entry->page, $text, $source, $this->wikitext->say( 'agent' ) );
		}
	}

	private function cut( Entry $entry, string $source, Authority $bot, bool $overwrite ): string {
		$talk = $this->pages->text( $entry->page );
		$comment = $talk === null ? null : Wikitext::comment( $talk, $entry->key );
		if ( !$comment ) {
			return $comment === '' && $entry->withheld ? 'removed' : 'unclear';
		}
		$guarded = !$overwrite && $this->history->isEdited( $entry->pageId, $entry->revision );
		if ( $guarded && $comment !== Wikitext::comment( $this->history->original( $entry ), $entry->key ) ) {
			return 'edited';
		}
		$rest = Wikitext::withoutComment( $talk, $comment );
		if ( $rest !== '' || $this->history->isEdited( $entry->pageId ) || !$this->delete( $entry, $bot ) ) {
			$this->writer->save( $entry->page, $rest, $source, $this->wikitext->say( 'agent' ) );
		}
		return 'removed';
	}
}
