<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Hook\ParserFirstCallInitHook;
use MediaWiki\Html\Html;
use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\Parser\Parser;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Parser\ParserOutput;
use MediaWiki\Title\Title;

/**
 * <footpath-panel>. The parser's output holds only an outline of what the editor wrote, which is what previews, old
 * revisions, search and the sidecar get. ViewHandler puts the form and the results in its place.
 */
class WikitextHandler implements ParserFirstCallInitHook {

	/** Wikitext cannot make an attribute that begins with data-mw. */
	public const MARK = 'data-mw-footpath-panel';
	private const TAG = 'footpath-panel';

	/** @inheritDoc */
	public function onParserFirstCallInit( $parser ): void {
		$parser->setHook( self::TAG, self::place( ... ) );
	}

	/** @return array<string,Item> Empty for a page without a panel */
	public static function itemsIn( ParserOutput $output ): array {
		$source = $output->getExtensionData( self::TAG );
		return $source === null ? [] : Syntax::items( $source );
	}

	/** @return array<string,Item> */
	public static function itemsOn( Title $page, ParserOutputAccess $renderings ): array {
		$status = $renderings->getParserOutput( $page->toPageRecord(), ParserOptions::newFromAnon() );
		return $status->isOK() ? self::itemsIn( $status->getValue() ) : [];
	}

	private static function place( ?string $source, array $attributes, Parser $parser ): string {
		$output = $parser->getOutput();
		// Through #tag, the source comes with markers in place of other tags.
		$source = $parser->killMarkers( $source ?? '' );
		try {
			$items = Syntax::items( $source );
			if ( $output->getExtensionData( self::TAG ) !== null ) {
				throw new SyntaxError( 'second' );
			}
		} catch ( SyntaxError $error ) {
			$parser->addTrackingCategory( 'footpath-panel-error-category' );
			$message = $parser->msg( "footpath-panel-error-$error->problem" )
				->plaintextParams( mb_strimwidth( $error->source, 0, 80, '…' ) )->numParams( $error->limit );
			return Html::element( 'strong', [ 'class' => 'error' ], $message->text() );
		}
		$output->setExtensionData( self::TAG, $source );
		$list = implode( '', array_map( self::outline( ... ), $items ) );
		return Html::rawElement( 'div', [ self::MARK => '1' ], "<ol>$list</ol>" );
	}

	private static function outline( Item $item ): string {
		$options = array_map(
			static fn ( string $label ) => Html::element( 'li', [], $label ),
			array_filter( $item->options, is_string( ... ) )
		);
		return '<li>' . htmlspecialchars( $item->text ) . ( $options ? '<ul>' . implode( '', $options ) . '</ul>' : '' )
			. '</li>';
	}
}
