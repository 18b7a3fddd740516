<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Rating;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Interests\Statement;
use MediaWiki\Extension\Footpath\SubmitButton;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** "How useful was this page?", as a form that posts to Special:RatePage unless the script takes it over. */
class RatingForm {

	/** @param int $rating The member's present one, or 0 */
	public static function html( IContextSource $context, Title $page, int $rating ): string {
		// With JavaScript, the styles come with the script once the form is scrolled to.
		$context->getOutput()->addModuleStyles( 'ext.footpath.rating.noscript' );
		$context->getOutput()->addModules( 'ext.footpath.lazy' );
		$buttons = [];
		for ( $level = 1; $level <= Statement::MAX_LEVEL; $level++ ) {
			$label = $context->msg( "footpath-rating-$level" )->text();
			$buttons[] = SubmitButton::point( [ 'name' => 'rating', 'value' => $level ], $label, $level === $rating );
		}
		$buttons[] = SubmitButton::html(
			[ 'name' => 'rating', 'value' => '0', 'class' => [ 'cdx-button--weight-quiet' ] ]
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
			// These cannot wait for the style sheet, or the form would jump.
			'style' => 'clear: both; margin-top: 2em;',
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
