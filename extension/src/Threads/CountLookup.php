<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Extension\Footpath\Related\BoxPurger;
use MediaWiki\Page\PageProps;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;

/** The comment counts of a page's sections. */
class CountLookup {

	public function __construct(
		private readonly bool $enabled,
		private readonly PageProps $properties,
		private readonly BoxPurger $purger
	) {
	}

	/** @return array<string,int> By anchor, with '' for the page as a whole */
	public function of( Title $page, Authority $reader ): array {
		$talk = $page->getTalkPageIfDefined();
		$stored = $talk?->exists() ? $this->properties->getProperties( $talk, CountHandler::PROPERTY ) : [];
		return $stored && $reader->definitelyCan( 'read', $talk ) ? json_decode( reset( $stored ), true ) ?? [] : [];
	}

	public function refreshSubjectOf( Title $talk ): void {
		if ( !$this->enabled || !$talk->isTalkPage() ) {
			return;
		}
		DeferredUpdates::addCallableUpdate( function () use ( $talk ): void {
			$page = Title::makeTitle( $talk->getSubjectPage()->getNamespace(), $talk->getDBkey() );
			if ( $page->exists() ) {
				// A browser's copy from earlier in this second must count as old too.
				$page->invalidateCache( wfTimestamp( TS_MW, time() + 1 ) );
				$this->purger->purge( [ $page->getId() ] );
			}
		} );
	}
}
