<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Faq\View\Phrases;
use MediaWiki\Html\Html;

/** The parts of a byline that stand in for the credit in an imported page's text. */
class Byline {

	public static function author( Credit $credit ): string {
		return self::link( $credit->profile, $credit->author, 'footpath-author' );
	}

	public static function origin( Credit $credit, Phrases $phrases ): string {
		$origin = $phrases->html( 'footpath-import-from', self::link( $credit->url, $credit->source ) );
		return "<span class=\"footpath-origin\">$origin</span>"
			. ( $credit->licence === '' ? '' : ' ' . self::link( $credit->licenceUrl(), $credit->licence ) );
	}

	/** A page's own text is not the FAQ's to change, so there a style hides the credit. */
	public static function withoutCredit( string $html ): string {
		return preg_replace( '~<div class="footpath-imported-credit".*?</div>~', '', $html, 1 ) ?? $html;
	}

	private static function link( string $url, string $words, ?string $class = null ): string {
		$attributes = [ 'class' => $class, 'href' => $url ?: null, 'rel' => $url ? 'nofollow' : null ];
		return Html::rawElement( $url ? 'a' : 'span', $attributes, Html::element( 'bdi', [], $words ) );
	}
}
