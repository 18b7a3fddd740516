<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Api\ApiMain;
use MediaWiki\Title\Title;

/** Lists the runs, undoes one, or removes one person's posts. It reaches only pages that the ledger names. */
class ApiUnimport extends ApiBatch {

	private const MAX_ENTRIES = 100;

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly Ledger $ledger,
		private readonly Runs $runs,
		private readonly People $people,
		private readonly Remover $remover,
		private readonly PageWriter $writer
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function steps(): array {
		return [
			'runs' => fn () => [ 'runs' => $this->runs->describe() ],
			'undo' => $this->undo( ... ),
			'forget' => $this->forget( ... ),
			'withhold' => $this->withhold( ... ),
		];
	}

	private function undo( JsonFields $order ): array {
		$run = $order->int( 'run', 1 );
		$entries = $this->ledger->ofRun( $run, $order->int( 'before' ) ?: PHP_INT_MAX, self::MAX_ENTRIES );
		if ( !$entries ) {
			$this->runs->undone( $run, $this->getUser() );
		}
		return $this->remove( $entries, $this->remover->undo( ... ) );
	}

	private function forget( JsonFields $order ): array {
		if ( $order->has( 'person' ) ) {
			$person = $this->people->digest( $order->text( 'person', 1000 ) );
		} else {
			$title = Title::newFromText( $order->text( 'page', 1000 ) );
			$entry = $this->ledger->onPage( $title?->canExist() ? $title->getId() : 0 )[0] ?? null;
			$person = $entry?->kind ? $entry->person : null;
		}
		if ( $person && $this->people->forget( $person ) ) {
			Runs::log( 'forget', $this->getUser() );
		}
		return [ 'known' => (bool)$person ];
	}

	private function withhold(): array {
		return $this->remove( $this->ledger->toWithhold( self::MAX_ENTRIES ), $this->remover->forget( ... ) );
	}

	/** @param Entry[] $entries */
	private function remove( array $entries, callable $remove ): array {
		$sources = $this->runs->sources();
		$results = self::inTime( $entries, fn ( Entry $entry ) => [
			'page' => $entry->page?->getPrefixedText(),
			'outcome' => $remove( $entry, $sources[$entry->run] ?? 'Footpath', $this->getAuthority() ),
		] );
		$this->writer->finish();
		return [
			'posts' => array_values( array_filter( $results, static fn ( array $one ) => $one['outcome'] ) ),
			'before' => $results ? $entries[count( $results ) - 1]->id : 0,
		];
	}
}
