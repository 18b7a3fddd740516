<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use Closure;
use MediaWiki\EditPage\SpamChecker;
use MediaWiki\Extension\SpamBlacklist\BaseBlacklist;
use MediaWiki\User\User;
use Normalizer;

/** Holds text to the lists that an edit must pass: $wgSpamRegex, SpamBlacklist and AbuseFilter's blocked domains. */
class SpamScreen {

	/** It ends where another starts, so that one link cannot hide the next. */
	private const LINK = '~https?://([\pL\pN\pM._-]+)\S*?(?=https?://|\s|$)~iu';

	/**
	 * @param ?BaseBlacklist $blacklist Null without that extension
	 * @param Closure():array<string,true> $blockedDomains
	 */
	public function __construct(
		private readonly SpamChecker $patterns,
		private readonly ?BaseBlacklist $blacklist,
		private readonly Closure $blockedDomains
	) {
	}

	/** @return ?string The part that is listed */
	public function match( User $author, string $text ): ?string {
		$match = $this->patterns->checkContent( $text );
		if ( $match !== false ) {
			return $match;
		}
		// Browsers read full-width and other variant letters in a host as plain ones, and drop invisible ones.
		preg_match_all( self::LINK, Normalizer::normalize( $text, Normalizer::FORM_KC_CF ), $links );
		if ( !$links[0] ) {
			return null;
		}
		$listed = $this->blacklist?->filter( $links[0], null, $author, true );
		return $listed ? reset( $listed ) : $this->blockedDomain( $links[1] );
	}

	/** @param string[] $hosts */
	private function blockedDomain( array $hosts ): ?string {
		$blocked = ( $this->blockedDomains )();
		foreach ( $hosts as $host ) {
			$domain = mb_strtolower( trim( $host, '.' ) );
			for ( ; $domain !== ''; $domain = explode( '.', $domain, 2 )[1] ?? '' ) {
				if ( isset( $blocked[$domain] ) ) {
					return $domain;
				}
			}
		}
		return null;
	}
}
