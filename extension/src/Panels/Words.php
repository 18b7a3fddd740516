<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Context\IContextSource;
use MediaWiki\Html\Html;
use MediaWiki\Message\Message;

/** The phrases and small pieces of HTML that a panel's parts share, in the reader's language. */
class Words {

	public function __construct( public readonly IContextSource $context ) {
	}

	public function message( string $name, int|float ...$numbers ): Message {
		return $this->context->msg( "footpath-panel-$name" )->numParams( ...$numbers );
	}

	public function note( string $name, int|float ...$numbers ): string {
		$html = $this->message( $name, ...$numbers )->parse();
		return Html::rawElement( 'p', [ 'class' => 'footpath-panel-note' ], $html );
	}

	public function heading( string $name ): string {
		return Html::element( 'h3', [], $this->message( $name )->text() );
	}

	public function details( string $name, string $html, bool $open = false ): string {
		$summary = Html::element( 'summary', [], $this->message( $name )->text() );
		return Html::rawElement( 'details', [ 'class' => "footpath-panel-$name", 'open' => $open ], $summary . $html );
	}

	public function frame( string $html ): string {
		$language = $this->context->getLanguage();
		return Html::rawElement( 'div', [
			'id' => PanelView::ANCHOR,
			'class' => 'footpath-panel',
			'lang' => $language->getHtmlCode(),
			'dir' => $language->getDir(),
		], $html );
	}

	public function question( Item $item ): string {
		return $item->kind === Kind::Link ? $this->ofLink( 'ask-link', $item ) : self::written( $item->text );
	}

	public function ofLink( string $name, Item $link ): string {
		return $this->message( $name )->rawParams( ...array_map( self::written( ... ), $link->parts ) )->escaped();
	}

	public function option( Item $item, string $key ): string {
		return isset( $item->options[$key] )
			? self::written( $item->options[$key] )
			: $this->message( "option-$key" )->escaped();
	}

	public function probability( Verdict $verdict ): string {
		return $this->message( $verdict->percent < Verdict::SUREST ? 'likely' : 'surest', $verdict->percent )
			->escaped();
	}

	/** With the mark that the map uses. */
	public function camp( int $camp ): string {
		$mark = Html::rawElement( 'svg', [
			'class' => 'footpath-panel-mark', 'viewBox' => '-8 -8 16 16', 'aria-hidden' => 'true',
		], KnowledgeMap::mark( $camp, 0, 0, 6 ) );
		return $mark . $this->message( 'camp', $camp + 1 )->escaped();
	}

	public static function written( string $text ): string {
		return Html::element( 'bdi', [], $text );
	}
}
