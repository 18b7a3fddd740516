<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Extension\Footpath\Recording\PageViewHandler;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\SpecialSearchResultsAppendHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\Request\WebRequest;
use MediaWiki\User\User;
use Profiler;

/** Passes on what readers look for on Special:Search, unless their reading would not be recorded. */
class SearchHandler implements SpecialSearchResultsAppendHook {

	public function __construct( private readonly Settings $settings, private readonly Tables $tables ) {
	}

	/** @inheritDoc */
	public function onSpecialSearchResultsAppend( $specialSearch, $output, $term ): void {
		$user = $specialSearch->getUser();
		$request = $specialSearch->getRequest();
		if ( !$this->settings->faq || !$this->isWanted( $user, $request ) ) {
			return;
		}
		$member = $user->isNamed() ? $user->getId() : 0;
		$address = $request->getIP();
		DeferredUpdates::addCallableUpdate( static function () use ( $term, $member, $address ): void {
			// The profiler would log each of these as an unexpected write during a GET.
			$silence = Profiler::instance()->getTransactionProfiler()->silenceForScope();
			MediaWikiServices::getInstance()->getService( 'Footpath.MissedSearchRecorder' )
				->record( $term, $member, $address );
			unset( $silence );
		} );
	}

	private function isWanted( User $user, WebRequest $request ): bool {
		// Fetched here so that a wiki without the FAQ is spared building them.
		$services = MediaWikiServices::getInstance();
		$consent = $request->getCookie( PageViewHandler::SCRIPT_COOKIE );
		return $this->settings->record
			&& !$request->getInt( 'offset' )
			&& ( $consent === null ? !$this->settings->requireConsent : $consent === '1' )
			&& !$services->getService( 'Footpath.ReaderScreen' )->refusalOf( $user, $request )
			&& !$services->getReadOnlyMode()->isReadOnly()
			&& $this->tables->exist();
	}
}
