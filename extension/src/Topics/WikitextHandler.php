<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Extension\Footpath\Related\Placing;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Hook\ParserFirstCallInitHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\Message\Message;
use MediaWiki\Parser\Parser;
use MediaWiki\Parser\Sanitizer;

/** {{#footpath-topic:id|length|overview}}, {{#footpath-topic-name:id|name}} and {{#footpath-topic-hide:id}} */
class WikitextHandler implements ParserFirstCallInitHook {

	private const DEFAULT_LENGTH = 20;
	private const MAX_LENGTH = 100;

	public function __construct( private readonly Tables $tables ) {
	}

	/** @inheritDoc */
	public function onParserFirstCallInit( $parser ): void {
		$parser->setFunctionHook( 'footpath-topic', self::withId( $this->place( ... ) ) );
		$parser->setFunctionHook( 'footpath-topic-name', self::withId( self::rename( ... ) ) );
		$parser->setFunctionHook( 'footpath-topic-hide', self::withId( self::hide( ... ) ) );
	}

	private static function withId( callable $function ): callable {
		return static fn ( Parser $parser, string $given = '', string ...$rest ) => Topic::idIn( $given )
			? $function( $parser, (int)$given, ...$rest )
			: self::error( $parser, 'bad-id', Message::plaintextParam( $parser->killMarkers( $given ) ) );
	}

	private function place( Parser $parser, int $id, string ...$options ): string {
		$lengths = array_diff( $options, [ 'overview', '' ] );
		$length = filter_var( $lengths ? implode( '|', $lengths ) : self::DEFAULT_LENGTH, FILTER_VALIDATE_INT );
		if ( $length < 1 || $length > self::MAX_LENGTH ) {
			return self::error( $parser, 'bad-length', Message::numParam( self::MAX_LENGTH ) );
		}
		$output = $parser->getOutput();
		$output->setUnsortedPageProperty( Publisher::HOLDER . $id );
		if ( in_array( 'overview', $options, true ) ) {
			$output->setUnsortedPageProperty( PageLookup::OVERVIEW . $id );
		}
		if ( !$this->tables->exist() || !$parser->incrementExpensiveFunctionCount() ) {
			return '';
		}
		Placing::limitCaching( $parser );
		// Not injected: every request that parses a message builds this handler, and few need a list.
		return MediaWikiServices::getInstance()->getService( 'Footpath.TopicList' )->wikitext( $parser, $id, $length );
	}

	private static function rename( Parser $parser, int $id, string $given = '' ): string {
		$name = trim( Sanitizer::decodeCharReferences( $parser->killMarkers( $given ) ) );
		if ( $name === '' || mb_strlen( $name ) > Choice::MAX_NAME ) {
			return self::error( $parser, 'bad-name', Message::numParam( Choice::MAX_NAME ) );
		}
		return self::choose( $parser, ChoicePage::NAME, "$id|$name", 'says-name', $id, $name );
	}

	private static function hide( Parser $parser, int $id ): string {
		return self::choose( $parser, ChoicePage::HIDE, (string)$id, 'says-hidden', $id );
	}

	private static function choose(
		Parser $parser, string $function, string $entry, string $saying, int $id, string $name = ''
	): string {
		if ( !ChoicePage::is( $parser->getPage() ) ) {
			$place = ChoicePage::title()->getPrefixedText();
			return self::error( $parser, 'bad-place', Message::plaintextParam( $place ) );
		}
		$parser->getOutput()->appendExtensionData( $function, $entry );
		return $parser->msg( "footpath-topics-$saying", $id, wfEscapeWikiText( $name ) )->plain();
	}

	private static function error( Parser $parser, string $problem, mixed $parameter ): string {
		$message = $parser->msg( "footpath-topics-$problem", $parameter );
		return Placing::error( $parser, 'footpath-topics-error-category', $message );
	}
}
