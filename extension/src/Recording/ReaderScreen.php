<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording;

use MediaWiki\Config\Config;
use MediaWiki\HookContainer\HookContainer;
use MediaWiki\MainConfigNames;
use MediaWiki\Request\WebRequest;
use MediaWiki\User\Options\UserOptionsLookup;
use MediaWiki\User\User;
use MediaWiki\User\UserIdentity;

/** Decides whose reading counts: people who have not said no. */
class ReaderScreen {

	public const PAUSE_PREFERENCE = 'footpath-pause';
	public const ERASED_PREFERENCE = 'footpath-erased';

	/** Programs that borrow a browser's "Mozilla/" still tend to give a name or an address. Cubot makes phones. */
	private const CRAWLER = '~(?<!cu)bot|crawl|spider|slurp|scrap|headless|phantomjs|lighthouse|preview|archiv'
		. '|monitor|inspectiontool|googleother|https?://|@~i';

	public function __construct(
		private readonly UserOptionsLookup $preferences,
		private readonly HookContainer $hooks
	) {
	}

	public static function hasPrivacySignal( WebRequest $request ): bool {
		return $request->getHeader( 'Sec-GPC' ) === '1' || $request->getHeader( 'DNT' ) === '1';
	}

	/**
	 * Browsers set these headers and pages cannot. Unlike a token, they also guard anonymous readers, whom another
	 * site could otherwise enlist as sources, and they stay good in a tab that outlives its session.
	 */
	public static function isFromThisWiki( WebRequest $request, Config $config ): ?bool {
		$site = $request->getHeader( 'Sec-Fetch-Site' );
		if ( $site !== false ) {
			return $site === 'same-origin';
		}
		$origin = $request->getHeader( 'Origin' );
		if ( $origin === false ) {
			return null;
		}
		$hostOf = static fn ( string $url ) => preg_replace( '~^(https?:)?//~', '', $url );
		$ownHosts = [ $request->getHeader( 'Host' ), $hostOf( $config->get( MainConfigNames::Server ) ) ];
		return in_array( $hostOf( $origin ), $ownHosts, true );
	}

	/** When the member last erased their history, or 0. Their other tabs and browsers may still hold older views. */
	public function erasedAt( UserIdentity $member ): float {
		return (float)$this->preferences->getOption( $member, self::ERASED_PREFERENCE );
	}

	public function refusalOf( User $user, WebRequest $request ): ?Refusal {
		$agent = (string)$request->getHeader( 'User-Agent' );
		return match ( true ) {
			self::hasPrivacySignal( $request ) => Refusal::OptedOut,
			$user->isNamed() && $user->isAllowedAny( 'bot', 'footpath-sync' ) => Refusal::Bot,
			!preg_match( '~^(Mozilla|Opera|Lynx|w3m|E?Links|Dillo)\b~', $agent ),
			(bool)preg_match( self::CRAWLER, $agent ) => Refusal::Crawler,
			$user->isNamed() && $this->preferences->getBoolOption( $user, self::PAUSE_PREFERENCE ),
			!$this->hooks->run( 'FootpathMayRecord', [ $user, $request ] ) => Refusal::OptedOut,
			default => null,
		};
	}
}
