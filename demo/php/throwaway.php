<?php
/**
 * What every throwaway wiki adds to the settings that MediaWiki's installer wrote.
 * LocalSettings.php sets $throwawayFolder, the wiki's own, and $throwawayCache, which wikis share.
 */

$wgArticlePath = '/index.php/$1';
$wgCookiePrefix = 'wiki' . parse_url( $wgServer, PHP_URL_PORT );
$wgCacheDirectory = "$throwawayFolder/cache";
$wgTmpDirectory = "$throwawayFolder/tmp";
$wgUploadDirectory = "$throwawayFolder/images";
$wgEnableEmail = false;
$wgJobRunRate = 0;
// The installer's icon is a placeholder that asks to be replaced. Without one, Vector shows just the name.
unset( $wgLogos['icon'] );

// Logins outlive a restart, and many of them are quick.
$wgSessionCacheType = CACHE_DB;
$wgPasswordAttemptThrottle = [];
$wgPasswordConfig['pbkdf2']['cost'] = '1';

$wgDevelopmentWarnings = true;
$wgShowExceptionDetails = true;
$wgDBerrorLog = "$throwawayFolder/database.log";
$wgDebugLogGroups = array_fill_keys( [ 'deprecated', 'error', 'exception', 'fatal' ], "$throwawayFolder/errors.log" );

// Compiling a language's messages takes a second, so wikis with the same extensions share the result.
$wgHooks['MediaWikiServices'][] = static function () {
	global $throwawayCache, $wgLocalisationCacheConf, $wgMessagesDirs;
	$wgLocalisationCacheConf['store'] = 'files';
	$wgLocalisationCacheConf['storeDirectory'] = "$throwawayCache/messages/" . md5( serialize( $wgMessagesDirs ) );
};

if ( PHP_SAPI === 'cli-server' ) {
	$wgAutoloadClasses['SharedStylesCache'] = __DIR__ . '/SharedStylesCache.php';
	$wgObjectCaches[CACHE_ACCEL] =
		[ 'class' => 'SharedStylesCache', 'folder' => "$throwawayCache/styles", 'reportDupes' => false ];
}

// A script cannot reach the web server's memory, so it leaves word that the objects cached there are out of date.
if ( PHP_SAPI === 'cli-server' && is_file( "$throwawayFolder/script-ran" ) ) {
	$throwawayStamp = file_get_contents( "$throwawayFolder/script-ran" );
	if ( apcu_fetch( 'script-ran' ) !== $throwawayStamp ) {
		apcu_delete( new APCUIterator( '/WANCache|:messages/' ) );
		apcu_store( 'script-ran', $throwawayStamp );
	}
}
