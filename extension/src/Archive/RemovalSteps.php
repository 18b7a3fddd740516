<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;

/** Lists the runs, undoes one, or removes one person's posts. It reaches only pages that the ledger names. */
class RemovalSteps extends Steps {

	private const MAX_ENTRIES = 100;
	private const MAX_KEYS = 20;

	public function __construct(
		private readonly Ledger $ledger,
		private readonly Runs $runs,
		private readonly People $people,
		private readonly Remover $remover,
		private readonly PageWriter $writer,
		private readonly History $history,
		private readonly Renamer $renamer
	) {
	}

	public function all(): array {
		return [
			'runs' => fn ( JsonFields $order ) => [ 'runs' => $this->runs->describe( ...$this->chosen( $order ) ) ],
			'undo' => $this->undo( ... ),
			'identify' => fn ( JsonFields $order ) => [ 'people' => $this->identify( $order ) ],
			'preview' => $this->preview( ... ),
			'forget' => $this->forget( ... ),
			'withhold' => $this->withhold( ... ),
		];
	}

	/** @return int[] */
	private function chosen( JsonFields $order ): array {
		$folded = static fn ( string $name ) => mb_convert_case( $name, MB_CASE_FOLD );
		$run = $order->has( 'run' ) ? $order->int( 'run', 1 ) : 0;
		$source = $order->has( 'source' ) ? $folded( $order->text( 'source', 1000 ) ) : '';
		return array_keys( array_filter(
			$this->runs->sources(),
			static fn ( string $name, int $id ) =>
				$run ? $id === $run : in_array( $source, [ '', $folded( $name ) ], true ),
			ARRAY_FILTER_USE_BOTH
		) );
	}

	/** Categories come last, once it is known which of them are empty. */
	private function undo( JsonFields $order, Authority $bot ): array {
		$run = $order->int( 'run', 1 );
		$categories = $order->flag( 'categories' );
		$entries = $this->ledger->ofRun( $run, $categories, $order->int( 'before' ), self::MAX_ENTRIES );
		if ( !$entries && $categories ) {
			$this->runs->undone( $run, $bot->getUser() );
		}
		return $this->remove( $entries, fn ( Entry $entry, string $source ) =>
			self::told( $entry, $this->remover->undo( $entry, $source, $bot ) ) );
	}

	/** @return string[] */
	private function identify( JsonFields $order ): array {
		if ( $order->has( 'keys' ) ) {
			$digest = fn ( JsonFields $key, string $label ) => $this->people->digest( $key->text( $label, 1000 ) );
			return $order->list( 'keys', self::MAX_KEYS, $digest );
		}
		$title = Title::newFromText( $order->text( 'page', 1000 ) );
		$entry = $this->ledger->onPage( $title?->canExist() ? $title->getId() : 0 )[0] ?? null;
		return $entry?->kind ? [ $entry->person ] : [];
	}

	private function preview( JsonFields $order ): array {
		$people = Outline::keys( $order, 'people' );
		$entries = $this->ledger->ofPeople( $people, $order->int( 'before' ), self::MAX_ENTRIES );
		return [
			'posts' => array_map( fn ( Entry $entry ) => [
				'page' => $entry->page->getPrefixedText(),
				'author' => $entry->credit->author ?? '',
				'edited' => $this->history->isEdited( $entry->pageId, $entry->revision ),
			], $entries ),
			'before' => $entries ? end( $entries )->id : 0,
		];
	}

	private function forget( JsonFields $order, Authority $bot ): array {
		$news = array_filter( array_map( $this->people->forget( ... ), Outline::keys( $order, 'people' ) ) );
		if ( $news ) {
			Runs::log( 'forget', $bot->getUser() );
		}
		return [ 'added' => count( $news ) ];
	}

	/** It also finishes any removal that was interrupted, but overwrites only for the people named. */
	private function withhold( JsonFields $order, Authority $bot ): array {
		$people = Outline::keys( $order, 'people' );
		$overwritten = $order->flag( 'overwrite' ) ? $people : [];
		$entries = $this->ledger->toWithhold( $people, $order->int( 'before' ), self::MAX_ENTRIES );
		return $this->remove( $entries, function ( Entry $entry, string $source ) use ( $overwritten, $bot ): array {
			$overwrite = in_array( $entry->person, $overwritten, true );
			$outcome = $this->remover->forget( $entry, $source, $bot, $overwrite );
			$told = self::told( $entry, $outcome );
			$stays = $entry->kind === Kind::Question && $entry->pageId && $outcome !== 'removed';
			foreach ( $stays ? $this->renamer->neutralise( $entry, $source ) : [] as $page => $title ) {
				$told[] = [ 'page' => (string)$page, 'outcome' => $title ];
			}
			return $told;
		} );
	}

	/**
	 * @param Entry[] $entries
	 * @param callable(Entry,string):array[] $remove
	 */
	private function remove( array $entries, callable $remove ): array {
		$sources = $this->runs->sources();
		$work = static fn ( Entry $entry ) => $remove( $entry, $sources[$entry->run] ?? 'Footpath' );
		$results = self::inTime( $entries, $work );
		$this->writer->finish();
		return [
			'posts' => array_merge( ...$results ),
			'before' => $results ? $entries[count( $results ) - 1]->id : 0,
		];
	}

	/** @return array[] */
	private static function told( Entry $entry, ?string $outcome ): array {
		return $outcome ? [ [ 'page' => $entry->page->getPrefixedText(), 'outcome' => $outcome ] ] : [];
	}
}
