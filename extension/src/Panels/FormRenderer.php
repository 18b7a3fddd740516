<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Extension\Footpath\SubmitButton;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;

class FormRenderer {

	public function __construct( private readonly Words $words ) {
	}

	/** @param array<string,Item> $items */
	public function form( int $pageId, array $items, Ballot $ballot ): string {
		$shown = self::field(
			'checkbox',
			[ 'name' => 'shown', 'value' => '1', 'checked' => $ballot->shown, 'id' => 'footpath-panel-shown' ],
			$this->words->message( 'show-competence' )->escaped()
		);
		$save = SubmitButton::html(
			[ 'class' => [ 'cdx-button--action-progressive', 'cdx-button--weight-primary' ] ],
			$this->words->message( 'save' )->text()
		);
		return $this->posted( $pageId, $this->questions( $items, $ballot ) . $shown
			. $this->words->note( 'show-competence-help' )
			. Html::rawElement( 'div', [ 'class' => 'footpath-panel-buttons' ], $save
				. ( $ballot->answers ? $this->withdrawButton() : '' ) ) );
	}

	public function withdrawal( int $pageId ): string {
		return $this->posted( $pageId, $this->withdrawButton() );
	}

	/**
	 * @param array<string,Item> $items
	 * @param ?Ballot $ballot Null for a reader who cannot answer
	 */
	public function questions( array $items, ?Ballot $ballot ): string {
		$html = '';
		foreach ( $items as $key => $item ) {
			$chosen = $ballot->answers[$key] ?? null;
			$radios = '';
			foreach ( [ ...array_keys( $item->options ), ...( $ballot ? [ '' ] : [] ) ] as $option ) {
				$radios .= self::field( 'radio', [
					'name' => "answer[$key]",
					'value' => $option,
					'checked' => $option === $chosen,
					'disabled' => !$ballot,
					'id' => "footpath-panel-$key-$option",
				], $option ? $this->words->option( $item, $option ) : $this->words->message( 'skip' )->escaped() );
			}
			$html .= Html::rawElement( 'li', [], Html::rawElement(
				'fieldset',
				[ 'class' => "footpath-panel-{$item->kind->value}" ],
				Html::rawElement( 'legend', [], $this->words->question( $item ) ) . "<div>$radios</div>"
			) );
		}
		return Html::rawElement( 'ol', [ 'class' => 'footpath-panel-questions' ], $html );
	}

	private function withdrawButton(): string {
		return SubmitButton::html( [
			'name' => 'withdraw',
			'value' => '1',
			'class' => [ 'cdx-button--action-destructive', 'cdx-button--weight-quiet' ],
		], $this->words->message( 'withdraw' )->text() );
	}

	private function posted( int $pageId, string $html ): string {
		$token = $this->words->context->getCsrfTokenSet()->getToken()->toString();
		return Html::rawElement(
			'form',
			[ 'method' => 'post', 'action' => SpecialPage::getTitleFor( 'AnswerPanel' )->getLocalURL() ],
			Html::hidden( 'pageid', $pageId ) . Html::hidden( 'wpEditToken', $token ) . $html
		);
	}

	private static function field( string $type, array $attributes, string $label ): string {
		$attributes += [ 'type' => $type, 'class' => "cdx-{$type}__input" ];
		return Html::rawElement( 'div', [ 'class' => "cdx-$type" ], Html::rawElement(
			'div',
			[ 'class' => "cdx-{$type}__wrapper" ],
			Html::element( 'input', $attributes ) . Html::element( 'span', [ 'class' => "cdx-{$type}__icon" ] )
				. Html::rawElement( 'label', [ 'class' => "cdx-{$type}__label", 'for' => $attributes['id'] ], $label )
		) );
	}
}
