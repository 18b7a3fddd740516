<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

/** A link out of the wiki: http or https, and with a host that is what it seems. */
class WebAddress {

	private const PATTERN = '~^https?://([\pL\pN\pM._-]+|\[[0-9a-f:.]+\])(?::\d{1,5})?(?:[/?#]\S*)?$~iuD';

	private function __construct( public readonly string $url, public readonly string $host ) {
	}

	public static function tryFrom( string $url ): ?self {
		return preg_match( self::PATTERN, $url, $parts ) ? new self( $url, mb_strtolower( $parts[1] ) ) : null;
	}
}
