<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use HtmlArmor;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\SubmitButton;
use MediaWiki\Html\Html;
use MediaWiki\Linker\LinkRenderer;
use MediaWiki\Title\Title;

/** The parts that the FAQ's special pages are made of. */
class ListRenderer {

	private readonly DemandFormatter $words;

	public function __construct( public readonly IContextSource $context, private readonly LinkRenderer $links ) {
		$this->words = new DemandFormatter( $context->msg( ... ) );
	}

	/** @param string[] $items From item() or question() */
	public function list( array $items, string $emptyKey ): string {
		return $items
			? Html::rawElement( 'ul', [ 'class' => 'footpath-faq-list' ], implode( '', $items ) )
			: $this->notice( $emptyKey );
	}

	/** All arguments are HTML. */
	public function item( string $subject, string $details = '', string $actions = '' ): string {
		return "<li><div><div class=\"footpath-faq-subject\">$subject</div>"
			. ( $details === '' ? '' : "<div class=\"footpath-faq-details\">$details</div>" )
			. "</div>$actions</li>";
	}

	/** @param string $otherKey The message that introduces the question's other page */
	public function question( ListedQuestion $question, string $otherKey = '', string $actions = '' ): string {
		$details = htmlspecialchars( $this->words->summary( $question->demand ) );
		if ( $question->other ) {
			$sameKind = $question->other->getNamespace() === $question->title->getNamespace();
			$details .= '<br>' . htmlspecialchars( $this->words->phrase( $otherKey ) ) . ' '
				. $this->link( $question->other, !$sameKind );
		}
		return $this->item( $this->link( $question->title, false ), $details, $actions );
	}

	public function link( Title $page, bool $prefixed = true ): string {
		$label = Html::element( 'bdi', [], $prefixed ? $page->getPrefixedText() : $page->getText() );
		return $this->links->makePreloadedLink( $page, new HtmlArmor( $label ) );
	}

	public function notice( string $key ): string {
		return Html::noticeBox( $this->context->msg( $key )->parse(), 'footpath-empty' );
	}

	public function heading( string $text ): string {
		return Html::rawElement( 'h2', [], Html::element( 'bdi', [], $text ) );
	}

	public function linkButton( Title $target, array $query, string $key, bool $primary = false ): string {
		return Html::element( 'a', [
			'href' => $target->getLocalURL( $query ),
			'class' => [
				'footpath-faq-button cdx-button cdx-button--fake-button cdx-button--fake-button--enabled',
				'cdx-button--action-progressive cdx-button--weight-primary' => $primary,
			],
		], $this->words->phrase( $key ) );
	}

	public function button( string $key, bool $primary = false ): string {
		$classes = $primary ? [ 'cdx-button--action-progressive', 'cdx-button--weight-primary' ] : [];
		$classes[] = 'footpath-faq-button';
		return SubmitButton::html( [ 'class' => $classes ], $this->words->phrase( $key ) );
	}

	/** A line of text with its label, and the button that sends it. */
	public function field( string $name, string $value, string $labelKey, string $buttonKey ): string {
		$id = "footpath-faq-$name";
		$input = Html::input( $name, $value, 'text', [ 'id' => $id, 'class' => 'cdx-text-input__input' ] );
		return Html::rawElement(
			'div',
			[ 'class' => 'footpath-faq-field' ],
			Html::element( 'label', [ 'for' => $id ], $this->words->phrase( $labelKey ) )
				. Html::rawElement( 'div', [ 'class' => 'cdx-text-input footpath-faq-input' ], $input )
				. $this->button( $buttonKey )
		);
	}

	/** A form that posts to the page being shown. */
	public function form( array $hidden, string $html ): string {
		$fields = '';
		foreach ( $hidden + [ 'wpEditToken' => $this->context->getCsrfTokenSet()->getToken() ] as $name => $value ) {
			$fields .= Html::hidden( $name, (string)$value );
		}
		$action = $this->context->getTitle()->getLocalURL();
		return Html::rawElement( 'form', [ 'method' => 'post', 'action' => $action ], $fields . $html );
	}

	/** @param array<array{Title,string,bool}> $choices The target, the label and whether it is the one shown */
	public function choices( string $class, string $labelKey, array $choices ): string {
		$links = '';
		foreach ( $choices as [ $target, $label, $current ] ) {
			$attributes = [ 'href' => $target->getLocalURL(), 'aria-current' => $current ? 'page' : null ];
			$links .= Html::rawElement( 'a', $attributes, Html::element( 'bdi', [], $label ) );
		}
		$name = $this->words->phrase( $labelKey );
		return Html::rawElement( 'nav', [ 'class' => $class, 'aria-label' => $name ], $links );
	}
}
