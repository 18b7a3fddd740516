<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Config\Config;
use MediaWiki\Config\ConfigException;
use MediaWiki\MainConfigNames;

/** $wgFootpathMail: who gets score mail without asking for it. */
enum MailMode: string {
	case Editors = 'editors';
	case OptIn = 'opt-in';
	case Off = 'off';

	public static function fromConfig( Config $config ): self {
		$setting = $config->get( 'FootpathMail' );
		$mode = ( is_string( $setting ) ? self::tryFrom( $setting ) : null )
			?? throw new ConfigException( "Set \$wgFootpathMail to 'editors', 'opt-in' or 'off'." );
		return $config->get( MainConfigNames::EnableEmail ) ? $mode : self::Off;
	}
}
