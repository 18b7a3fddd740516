<?php
// Pages may still hold Footpath's wikitext. These lines make it show nothing.
$wgHooks['LocalisationCacheRecache'][] = static function ( $cache, $language, &$data ) {
	$data['magicWords']['footpath-pin'] = [ 0, 'footpath-pin' ];
	$data['magicWords']['footpath-top'] = [ 0, 'footpath-top' ];
	$data['magicWords']['footpath-veto'] = [ 0, 'footpath-veto' ];
	$data['magicWords']['nofootpath'] = [ 0, '__NOFOOTPATH__' ];
};
$wgHooks['ParserFirstCallInit'][] = static function ( $parser ) {
	$parser->setFunctionHook( 'footpath-pin', static fn () => '' );
	$parser->setFunctionHook( 'footpath-top', static fn () => '' );
	$parser->setFunctionHook( 'footpath-veto', static fn () => '' );
};
$wgHooks['GetDoubleUnderscoreIDs'][] = static function ( &$ids ) {
	$ids[] = 'nofootpath';
};
// A change to this list is what makes MediaWiki collect its magic words anew.
$wgMessagesDirs['FootpathRemnant'] = [];
