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

	/** @var array<string,string> The parts that the forms on one page share */
	private array $parts = [];

	public function __construct( private readonly IContextSource $context ) {
	}

	/** @param int $rating The member's present one, or 0 */
	public static function html( IContextSource $context, Title $page, int $rating ): string {
		// With JavaScript, the styles come with the script once the form is scrolled to.
		$context->getOutput()->addModuleStyles( 'ext.footpath.rating.noscript' );
		$context->getOutput()->addModules( 'ext.footpath.lazy' );
		$question = Html::element(
			'strong', [ 'id' => 'footpath-rating-question' ], $context->msg( 'footpath-rating-question' )->text()
		);
		$language = $context->getLanguage();
		$form = new self( $context );
		return $form->form( $page->getId(), [
			'id' => 'footpath-rating',
			'class' => 'footpath-rating noprint',
			// These cannot wait for the style sheet, or the form would jump.
			'style' => 'clear: both; margin-top: 2em;',
			'aria-labelledby' => 'footpath-rating-question',
			'lang' => $language->getHtmlCode(),
			'dir' => $language->getDir(),
			'data-footpath-module' => 'ext.footpath.rating',
		], Html::rawElement( 'p', [], "$question " . Html::element( 'span', [ 'role' => 'status' ] ) )
			. Html::rawElement( 'div', [], $form->buttons( $rating ) )
		);
	}

	/** One of many on another page. The caller loads the styles and the script. */
	public function inline( int $pageId, int $rating, int $hostId ): string {
		$this->parts['label'] ??= $this->context->msg( 'footpath-faq-rate' )->text();
		return $this->form(
			$pageId,
			[ 'class' => 'footpath-rating footpath-rating-inline noprint', 'aria-label' => $this->parts['label'] ],
			"<input type=\"hidden\" name=\"from\" value=\"$hostId\">"
				. '<span>' . htmlspecialchars( $this->parts['label'] ) . "</span> {$this->buttons( $rating )} "
				. '<span role="status"></span>'
		);
	}

	private function form( int $pageId, array $attributes, string $html ): string {
		// MediaWiki lets other sites frame an article, and they could hide a button under a decoy.
		$this->context->getOutput()->getMetadata()->setPreventClickjacking( true );
		$this->parts['action'] ??= SpecialPage::getTitleFor( 'RatePage' )->getLocalURL();
		$this->parts['token'] ??=
			Html::hidden( 'wpEditToken', $this->context->getCsrfTokenSet()->getToken()->toString() );
		return Html::rawElement(
			'form',
			$attributes + [ 'method' => 'post', 'action' => $this->parts['action'] ],
			Html::hidden( 'pageid', $pageId ) . $this->parts['token'] . $html
		);
	}

	private function buttons( int $rating ): string {
		if ( !isset( $this->parts["buttons-$rating"] ) ) {
			$buttons = [];
			for ( $level = 1; $level <= Statement::MAX_LEVEL; $level++ ) {
				$label = $this->context->msg( "footpath-rating-$level" )->text();
				$field = [ 'name' => 'rating', 'value' => $level ];
				$buttons[] = SubmitButton::point( $field, $label, $level === $rating );
			}
			$buttons[] = SubmitButton::html(
				[ 'name' => 'rating', 'value' => '0', 'class' => [ 'cdx-button--weight-quiet' ] ]
					+ ( $rating ? [] : [ 'style' => 'display: none;' ] ),
				$this->context->msg( 'footpath-rating-withdraw' )->text()
			);
			$this->parts["buttons-$rating"] = implode( ' ', $buttons );
		}
		return $this->parts["buttons-$rating"];
	}
}
