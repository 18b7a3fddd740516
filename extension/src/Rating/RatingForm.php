<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Rating;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Interests\Statement;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** "How useful was this page?", as a form that posts to Special:RatePage unless the script takes it over. */
class RatingForm {

	public const PRESSED_CLASSES = ' cdx-button--action-progressive cdx-button--weight-primary';

	/** @param int $rating The member's present one, or 0 */
	public static function html( IContextSource $context, Title $page, int $rating ): string {
		// With JavaScript, the styles come with the script once the form is scrolled to.
		$context->getOutput()->addModuleStyles( 'ext.footpath.rating.noscript' );
		$context->getOutput()->addModules( 'ext.footpath.lazy' );
		$buttons = [];
		for ( $level = 1; $level <= Statement::MAX_LEVEL; $level++ ) {
			$buttons[] = Html::element( 'button', [
				'name' => 'rating',
				'value' => $level,
				'class' => 'cdx-button' . ( $level === $rating ? self::PRESSED_CLASSES : '' ),
				'aria-pressed' => $level === $rating ? 'true' : 'false',
			], $context->msg( "footpath-rating-$level" )->text() );
		}
		$buttons[] = Html::element(
			'button',
			[ 'name' => 'rating', 'value' => '0', 'class' => 'cdx-button cdx-button--weight-quiet' ]
				+ ( $rating ? [] : [ 'style' => 'display: none;' ] ),
			$context->msg( 'footpath-rating-withdraw' )->text()
		);
		$question = Html::element(
			'strong', [ 'id' => 'footpath-rating-question' ], $context->msg( 'footpath-rating-question' )->text()
		);
		$language = $context->getLanguage();
		return Html::rawElement( 'form', [
			'id' => 'footpath-rating',
			'class' => 'footpath-rating noprint',
			'method' => 'post',
			'action' => SpecialPage::getTitleFor( 'RatePage' )->getLocalURL(),
			'aria-labelledby' => 'footpath-rating-question',
			'lang' => $language->getHtmlCode(),
			'dir' => $language->getDir(),
			'data-footpath-module' => 'ext.footpath.rating',
		], Html::hidden( 'pageid', $page->getId() )
			. Html::hidden( 'wpEditToken', $context->getCsrfTokenSet()->getToken()->toString() )
			. Html::rawElement( 'p', [], "$question " . Html::element( 'span', [ 'role' => 'status' ] ) )
			. Html::rawElement( 'div', [], implode( ' ', $buttons ) )
		);
	}
}
