<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Search;

use MediaWiki\Extension\Footpath\Interests\ProfileLookup;
use MediaWiki\Extension\Footpath\Recording\PageViewHandler;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\SpecialSearchResultsHook;
use MediaWiki\Hook\SpecialSearchSetupEngineHook;
use MediaWiki\Html\Html;
use MediaWiki\Specials\SpecialSearch;
use MediaWiki\User\Options\UserOptionsLookup;
use SearchEngine;

/** Nudges the results on Special:Search for members, and says so. */
class NudgeHandler implements SpecialSearchResultsHook, SpecialSearchSetupEngineHook {

	public const PREFERENCE = 'footpath-nudge';
	private const PLAIN_PARAMETER = 'footpathplain';

	/** The search under way, if it is to be nudged. The hook that gets the results is not told whose they are. */
	private ?SpecialSearch $search = null;

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly UserOptionsLookup $preferences,
		private readonly ProfileLookup $profiles,
		private readonly ResultNudger $nudger
	) {
	}

	/** @inheritDoc */
	public function onSpecialSearchSetupEngine( $search, $profile, $engine ): void {
		$this->search = null;
		if ( $search->getRequest()->getBool( self::PLAIN_PARAMETER ) ) {
			// Carries the choice to the following pages of results.
			$search->setExtraParam( self::PLAIN_PARAMETER, '1' );
		} elseif ( $engine->getSort() === SearchEngine::DEFAULT_SORT && $this->isWanted( $search ) ) {
			$this->search = $search;
		}
	}

	/** @inheritDoc */
	public function onSpecialSearchResults( $term, &$titleMatches, &$textMatches ): void {
		$search = $this->search;
		$profile = $search ? $this->profiles->ifAllowed( $search->getUser(), $search->getRequest() ) : null;
		if ( !$profile ) {
			return;
		}
		$titles = $titleMatches ? $this->nudger->nudge( $profile, $term, $titleMatches ) : null;
		$texts = $textMatches ? $this->nudger->nudge( $profile, $term, $textMatches ) : null;
		if ( $titles || $texts ) {
			$titleMatches = $titles ?? $titleMatches;
			$textMatches = $texts ?? $textMatches;
			$search->getOutput()->addHTML( self::notice( $search ) );
		}
	}

	private function isWanted( SpecialSearch $search ): bool {
		$user = $search->getUser();
		$consent = $search->getRequest()->getCookie( PageViewHandler::SCRIPT_COOKIE );
		return $this->settings->forYou
			&& $user->isNamed()
			&& $this->settings->showsTo( $user )
			&& $this->preferences->getBoolOption( $user, self::PREFERENCE )
			&& ( $consent === null ? !$this->settings->requireConsent : $consent === '1' )
			&& $this->tables->exist();
	}

	private static function notice( SpecialSearch $search ): string {
		$query = [ self::PLAIN_PARAMETER => 1, 'fulltext' => 1 ] + $search->getRequest()->getValues();
		unset( $query['title'] );
		$plain = Html::element(
			'a',
			[ 'id' => 'footpath-plain-order', 'href' => $search->getPageTitle()->getLocalURL( $query ) ],
			$search->msg( 'footpath-nudge-plain' )->text()
		);
		$words = $search->msg( 'footpath-nudge-notice' )->parse();
		return Html::rawElement( 'p', [ 'id' => 'footpath-nudged' ], "$words $plain" );
	}
}
