<?php
// Pages may still hold Footpath's wikitext. These lines make it show nothing.
$footpathFunctions = array_map( static fn ( $name ) => "footpath-$name", [
	'about', 'answers', 'elaborates', 'faq', 'pin', 'rebuts', 'retracted', 'solved', 'source', 'top',
	'topic', 'topic-hide', 'topic-name', 'veto',
] );
$wgHooks['LocalisationCacheRecache'][] = static function ( $cache, $language, &$data ) use ( $footpathFunctions ) {
	foreach ( $footpathFunctions as $name ) {
		$data['magicWords'][$name] = [ 0, $name ];
	}
	$data['magicWords']['nofootpath'] = [ 0, '__NOFOOTPATH__' ];
	$data['magicWords']['retiredquestion'] = [ 1, '__RETIREDQUESTION__' ];
};
$wgHooks['ParserFirstCallInit'][] = static function ( $parser ) use ( $footpathFunctions ) {
	foreach ( $footpathFunctions as $name ) {
		$parser->setFunctionHook( $name, static fn () => '' );
	}
	$parser->setHook( 'footpath-panel', static fn () => '' );
};
$wgHooks['GetDoubleUnderscoreIDs'][] = static function ( &$ids ) {
	array_push( $ids, 'nofootpath', 'retiredquestion' );
};
// A change to this list is what makes MediaWiki collect its magic words anew.
$wgMessagesDirs['FootpathRemnant'] = [];
