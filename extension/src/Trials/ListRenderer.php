<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\SubmitButton;
use MediaWiki\Extension\Footpath\Visibility\NamedPage;
use MediaWiki\Html\Html;

/** A trial's list. It is given pages and no arm, so nothing else in its HTML can differ between arms. */
class ListRenderer {

	/** The name of the styles that each kind borrows, and of its heading's message. */
	private const LOOKS = [ 'related' => 'footpath-box', 'personal' => 'footpath-foryou', 'topics' => 'footpath-kin' ];

	private readonly string $look;

	public function __construct( private readonly IContextSource $context, private readonly Trial $trial ) {
		$this->look = self::LOOKS[$trial->kind->value];
	}

	/**
	 * @param NamedPage[] $pins
	 * @param NamedPage[] $pages
	 */
	public function html( array $pins, array $pages, bool $asks ): string {
		$language = $this->context->getLanguage();
		$heading = Html::element( 'h2', [ 'id' => "$this->look-heading" ], $this->text( "$this->look-heading" ) );
		$note = Html::rawElement( 'span', [ 'class' => "$this->look-note" ], $this->link( 'footpath-trials-note' ) );
		$items = [
			...array_map( fn ( NamedPage $page ) => $this->item( $page, true ), $pins ),
			...array_map( fn ( NamedPage $page ) => $this->item( $page, false ), $pages ),
		];
		return Html::rawElement( 'nav', [
			'class' => "$this->look footpath-trial noprint",
			'aria-labelledby' => "$this->look-heading",
			'lang' => $language->getHtmlCode(),
			'dir' => $language->getDir(),
		], Html::rawElement( 'div', [ 'class' => "$this->look-header" ], $heading . $note )
			. Html::rawElement( 'ul', [], implode( $items ) )
			. ( $asks ? $this->question() : '' )
		);
	}

	private function item( NamedPage $page, bool $pinned ): string {
		$name = $page->title->getPrefixedText();
		$html = Html::rawElement( 'a', [
			'href' => $page->title->getLocalURL(),
			'title' => $name,
			// The recording script discounts the view that follows, or leaves it out.
			'data-footpath' => $page->title->getId(),
			'class' => $pinned ? null : 'footpath-trial-entry',
		], Html::element( 'bdi', [], $name ) );
		if ( $page->description !== '' ) {
			$html .= Html::element( 'bdi', [ 'class' => "$this->look-description" ], $page->description );
		}
		if ( $pinned ) {
			$reason = $this->text( 'footpath-reason-editors' );
			$html .= Html::element( 'span', [ 'class' => "$this->look-reason" ], $reason );
		}
		return "<li>$html</li>";
	}

	private function question(): string {
		$id = "$this->look-question";
		$html = Html::element( 'span', [ 'id' => $id ], $this->text( 'footpath-trials-ask' ) );
		foreach ( [ 'yes', 'no' ] as $answer ) {
			$attributes = [ 'type' => 'button', 'value' => $answer, 'aria-pressed' => 'false' ];
			$html .= SubmitButton::html( $attributes, $this->text( "footpath-trials-$answer" ) );
		}
		$html .= Html::element( 'span', [ 'role' => 'status' ] );
		$html .= $this->trial->statements ? $this->link( 'footpath-trials-invite' ) : '';
		$attributes = [ 'class' => 'footpath-trial-question', 'role' => 'group', 'aria-labelledby' => $id ];
		return Html::rawElement( 'div', $attributes, $html );
	}

	private function link( string $key ): string {
		return Html::element( 'a', [ 'href' => $this->trial->page()->getLocalURL() ], $this->text( $key ) );
	}

	private function text( string $key ): string {
		return $this->context->msg( $key )->text();
	}
}
