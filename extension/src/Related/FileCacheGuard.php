<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;
use Profiler;
use Wikimedia\Rdbms\TransactionProfiler;
use Wikimedia\ScopedCallback;

/**
 * Keeps a view that was under way while its box changed from leaving the old box in the file cache, which MediaWiki
 * serves without checking its age.
 *
 * A change commits and then purges; a view saves its file and then looks again. So either the purge finds the file, or
 * the second look finds the change.
 */
class FileCacheGuard {

	public function __construct(
		private readonly BoxLookup $boxes,
		private readonly ListLookup $lists,
		private readonly BoxComposer $composer,
		private readonly BoxPurger $purger
	) {
	}

	/**
	 * MediaWiki saves the file as it sends the response, which is before the deferred updates.
	 *
	 * @param Entry[] $shown
	 */
	public function checkAfterSending( Authority $reader, Title $page, Choices $choices, array $shown ): void {
		if ( !$this->boxes->isOffered( $reader, $page ) ) {
			return;
		}
		$pageId = $page->getId();
		$changed = $this->boxes->changed( $reader, $page );
		DeferredUpdates::addCallableUpdate( function () use ( $reader, $pageId, $choices, $shown, $changed ) {
			// A replica may not have the change yet, so this GET request has to ask the primary database.
			$silence = Profiler::instance()->getTransactionProfiler()
				->silenceForScope( TransactionProfiler::EXPECTATION_REPLICAS_ONLY );
			$list = $this->lists->latest( [ $pageId ] )[$pageId];
			$length = $this->boxes->lengthFor( $reader );
			$entries = $this->composer->compose( $reader, $pageId, $list, $choices, $length );
			// The time alone would miss two changes in a second, and the entries alone rights that this request cached.
			if ( $list->changed !== $changed || self::appearance( $entries ) !== self::appearance( $shown ) ) {
				$this->purger->purge( [ $pageId ] );
			}
			ScopedCallback::consume( $silence );
		} );
	}

	/**
	 * @param Entry[] $entries
	 * @return array[]
	 */
	private static function appearance( array $entries ): array {
		return array_map(
			static fn ( Entry $entry ) => [ $entry->title()->getPrefixedDBkey(), $entry->description, $entry->reason ],
			$entries
		);
	}
}
