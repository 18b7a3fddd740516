<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath;

use MediaWiki\Config\Config;

/**
 * Registers the features that wait for an admin, each from the manifest.php in its folder. In extension.json they
 * would cost every request of every wiki.
 *
 * A manifest may have `APIModules`, `JobClasses`, `ResourceModules` and `SpecialPages` as extension.json does, and
 * `Hooks`: a list of handlers, each with `class`, `services` and the names of its `hooks`.
 */
class Features {

	/** Each folder with the setting that turns it on. */
	private const SWITCHES = [
		'Archive' => 'FootpathFaq',
		'Explore' => 'FootpathExplore',
		'Filing' => 'FootpathFiling',
		'Panels' => 'FootpathPanels',
		'Spider' => 'FootpathSpider',
		'Topics' => 'FootpathTopics',
		'Trials' => 'FootpathTrials',
	];

	/** Pages may hold these parser functions while their feature is off. */
	private const FUNCTIONS = [
		'FootpathTopics' => [ 'footpath-topic', 'footpath-topic-hide', 'footpath-topic-name' ],
	];

	public static function onRegistration(): void {
		foreach ( self::SWITCHES as $folder => $switch ) {
			if ( $GLOBALS["wg$switch"] ) {
				self::register( $folder );
			}
		}
	}

	/** @return string[] The folders of those that are on, in lower case */
	public static function on( Config $config ): array {
		return array_map( 'strtolower', array_keys( array_filter( self::SWITCHES, $config->get( ... ) ) ) );
	}

	/** @return string[] */
	public static function dormantFunctions( Config $config ): array {
		$off = array_filter( self::FUNCTIONS, static fn ( $switch ) => !$config->get( $switch ), ARRAY_FILTER_USE_KEY );
		return array_merge( ...array_values( $off ) );
	}

	private static function register( string $folder ): void {
		$manifest = require __DIR__ . "/$folder/manifest.php";
		$GLOBALS['wgServiceWiringFiles'][] = __DIR__ . "/$folder/ServiceWiring.php";
		foreach ( [ 'APIModules', 'JobClasses', 'SpecialPages' ] as $part ) {
			$GLOBALS["wg$part"] += $manifest[$part] ?? [];
		}
		$paths = [ 'localBasePath' => dirname( __DIR__ ) . '/resources', 'remoteExtPath' => 'Footpath/resources' ];
		foreach ( $manifest['ResourceModules'] ?? [] as $name => $module ) {
			$GLOBALS['wgResourceModules'][$name] = $module + $paths;
		}
		foreach ( $manifest['Hooks'] ?? [] as $handler ) {
			foreach ( $handler['hooks'] as $hook ) {
				$GLOBALS['wgHooks'][$hook][] = [ 'handler' => [ 'name' => $handler['class'] ] + $handler ];
			}
		}
	}
}
