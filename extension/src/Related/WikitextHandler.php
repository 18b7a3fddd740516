<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Hook\GetDoubleUnderscoreIDsHook;
use MediaWiki\Hook\ParserFirstCallInitHook;
use MediaWiki\Html\Html;
use MediaWiki\Parser\Parser;
use MediaWiki\Title\Title;

/** {{#footpath-pin:Title}}, {{#footpath-veto:Title}} and __NOFOOTPATH__. */
class WikitextHandler implements GetDoubleUnderscoreIDsHook, ParserFirstCallInitHook {

	/** @inheritDoc */
	public function onGetDoubleUnderscoreIDs( &$doubleUnderscoreIDs ): void {
		$doubleUnderscoreIDs[] = Choices::BOX_OFF;
	}

	/** @inheritDoc */
	public function onParserFirstCallInit( $parser ): void {
		foreach ( [ 'footpath-pin' => Choices::PINS, 'footpath-veto' => Choices::VETOES ] as $function => $key ) {
			$parser->setFunctionHook(
				$function,
				static fn ( Parser $parser, string ...$titles ) => self::choose( $parser, $key, $titles )
			);
		}
	}

	/** @param string[] $titles */
	private static function choose( Parser $parser, string $key, array $titles ): string {
		$errors = '';
		foreach ( $titles as $text ) {
			$title = Title::newFromText( $text );
			if ( $title?->canExist() ) {
				$parser->getOutput()->appendExtensionData( $key, $title->getPrefixedText() );
			} else {
				$parser->addTrackingCategory( 'footpath-error-category' );
				$error = $parser->msg( 'footpath-bad-title' )->plaintextParams( $parser->killMarkers( $text ) )->text();
				$errors .= Html::rawElement( 'strong', [ 'class' => 'error' ], wfEscapeWikiText( $error ) );
			}
		}
		return $errors;
	}
}
