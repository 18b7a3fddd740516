<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording;

use MediaWiki\HookContainer\HookContainer;
use MediaWiki\Request\WebRequest;
use MediaWiki\User\Options\UserOptionsLookup;
use MediaWiki\User\User;

/** Decides whose reading counts: people who have not said no. */
class ReaderScreen {

	public const PAUSE_PREFERENCE = 'footpath-pause';

	/** Programs that borrow a browser's "Mozilla/" still tend to give a name or an address. Cubot makes phones. */
	private const CRAWLER = '~(?<!cu)bot|crawl|spider|slurp|scrap|headless|phantomjs|lighthouse|preview|archiv'
		. '|monitor|inspectiontool|googleother|https?://|@~i';

	public function __construct(
		private readonly UserOptionsLookup $preferences,
		private readonly HookContainer $hooks
	) {
	}

	public function refusalOf( User $user, WebRequest $request ): ?Refusal {
		$agent = (string)$request->getHeader( 'User-Agent' );
		return match ( true ) {
			$request->getHeader( 'Sec-GPC' ) === '1',
			$request->getHeader( 'DNT' ) === '1' => Refusal::OptedOut,
			$user->isNamed() && $user->isAllowedAny( 'bot', 'footpath-sync' ) => Refusal::Bot,
			!preg_match( '~^(Mozilla|Opera|Lynx|w3m|E?Links|Dillo)\b~', $agent ),
			(bool)preg_match( self::CRAWLER, $agent ) => Refusal::Crawler,
			$user->isNamed() && $this->preferences->getBoolOption( $user, self::PAUSE_PREFERENCE ),
			!$this->hooks->run( 'FootpathMayRecord', [ $user, $request ] ) => Refusal::OptedOut,
			default => null,
		};
	}
}
