<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Permissions\Authority;
use UnexpectedValueException;

/** Makes the FAQ's pages from an archive's posts. */
class ImportSteps extends Steps {

	private const MAX_ITEMS = 500;

	public function __construct(
		private readonly Ledger $ledger,
		private readonly Runs $runs,
		private readonly People $people,
		private readonly Planner $planner,
		private readonly Importer $importer,
		private readonly Solutions $solutions,
		private readonly PageWriter $writer
	) {
	}

	public function all(): array {
		return [
			'begin' => fn ( JsonFields $order ) => [ 'run' => $this->settle( $order ) ],
			'plan' => $this->plan( ... ),
			'titles' => $this->titles( ... ),
			'write' => $this->write( ... ),
			'finish' => $this->finish( ... ),
		];
	}

	/** Clears up after any request of the source's run that died. */
	private function settle( JsonFields $order ): int {
		$run = $this->runs->open( self::source( $order ) );
		$this->ledger->dropPlans( $run );
		foreach ( $this->ledger->withoutLinks( $run ) as $entry ) {
			$this->writer->updateLinks( $entry->page );
		}
		$this->writer->finish();
		return $run;
	}

	private function plan( JsonFields $order ): array {
		$run = $this->runs->open( self::source( $order ) );
		$outlines = array_map(
			fn ( JsonFields $item ) => new Outline( $item, $this->people ),
			$order->objects( 'items', self::MAX_ITEMS )
		);
		$this->planner->prefetch( $outlines );
		$planned = self::inTime( $outlines, fn ( Outline $one ) => $this->planner->plan( $run, $one ) );
		return [ 'done' => count( $planned ) ];
	}

	private function titles( JsonFields $order ): array {
		$keys = Outline::keys( $order, 'keys' );
		$this->ledger->prefetch( $keys );
		$title = fn ( string $key ) => $this->ledger->get( $key )?->linkTarget()?->getPrefixedText() ?? '';
		return [ 'titles' => array_map( $title, $keys ) ];
	}

	private function write( JsonFields $order ): array {
		$source = self::source( $order );
		$items = $order->objects( 'items', self::MAX_ITEMS );
		$tasks = array_map( fn ( JsonFields $item ) => $this->task( $source, $item ), $items );
		$this->ledger->prefetch( array_merge( ...array_column( $tasks, 0 ) ) );
		$outcomes = self::inTime( array_column( $tasks, 1 ), static fn ( callable $work ) => $work() );
		$this->writer->finish();
		return [ 'done' => count( $outcomes ), 'outcomes' => array_merge( ...$outcomes ) ];
	}

	/** @return array{string[],callable():string[]} The keys that it needs, and the work */
	private function task( string $source, JsonFields $item ): array {
		if ( $item->has( 'comments' ) ) {
			$read = static fn ( JsonFields $one ) => new Post( $source, $one );
			$comments = array_map( $read, $item->objects( 'comments', self::MAX_ITEMS ) );
			return [ array_column( $comments, 'key' ), fn () => $this->importer->comments( $comments ) ];
		}
		$key = static fn ( string $name ) => $item->has( $name ) ? $item->hex( $name, 32 ) : '';
		$solution = $key( 'solution' );
		if ( !$item->has( 'key' ) ) {
			return [ [ $solution ], function () use ( $source, $solution ): array {
				$answer = $this->ledger->get( $solution );
				return $answer && $this->solutions->mark( $source, $answer ) ? [ 'solved' ] : [];
			} ];
		}
		$post = new Post( $source, $item );
		$tags = $item->list( 'tags', 50, static fn ( JsonFields $tag, string $label ) => $tag->text( $label, 1000 ) );
		$linked = Outline::keys( $item, 'linked' );
		$original = $key( 'duplicateOf' );
		return [
			[ $post->key, $original, $solution, ...$linked ],
			fn () => $this->importer->contribution( $post, $tags, $linked, $original, $solution ),
		];
	}

	private function finish( JsonFields $order, Authority $bot ): array {
		return [ 'run' => $this->runs->finish( $this->settle( $order ), $bot->getUser() ) ];
	}

	private static function source( JsonFields $order ): string {
		return Credit::sourceName( $order->text( 'source', 1000 ) )
			?: throw new UnexpectedValueException( 'source must be a name' );
	}
}
