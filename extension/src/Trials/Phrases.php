<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Context\IContextSource;
use MediaWiki\Html\Html;
use MediaWiki\Message\Message;

/** The messages about one trial, and the parts that its views share. */
class Phrases {

	public function __construct( public readonly IContextSource $context, public readonly Trial $trial ) {
	}

	public function message( string $key ): Message {
		return $this->context->msg( "footpath-trials-$key" );
	}

	public function title(): string {
		return $this->message( 'heading' )
			->numParams( $this->trial->id )->params( $this->message( "kind-{$this->trial->kind->value}" ) )->text();
	}

	/** In lower case, for the middle of a sentence. */
	public function arm( int $arm ): string {
		return $this->message( $arm === 2 ? 'arm-random' : "arm-{$this->trial->kind->value}-$arm" )->text();
	}

	public function armLabel( int $arm ): string {
		return $this->capital( $this->arm( $arm ) );
	}

	public function capital( string $text ): string {
		return $this->context->getLanguage()->ucfirst( $text );
	}

	public function percent( float $share ): string {
		return $this->context->msg( 'percent' )->numParams( round( 100 * $share ) )->text();
	}

	public function date( int $time ): string {
		return $this->context->getLanguage()->userDate( wfTimestamp( TS_MW, $time ), $this->context->getUser() );
	}

	public function note( string $text ): string {
		return Html::element( 'p', [ 'class' => 'footpath-trials-note' ], $text );
	}

	/**
	 * @param string[] $columns
	 * @param string[][] $rows Text, each starting with its heading
	 */
	public function table( string $caption, array $columns, array $rows ): string {
		$cells = static fn ( string $tag, array $attributes, array $texts ) => implode( array_map(
			static fn ( string $text ) => Html::rawElement( $tag, $attributes, Html::element( 'bdi', [], $text ) ),
			$texts
		) );
		$html = Html::rawElement( 'caption', [], Html::element( 'bdi', [], $caption ) )
			. '<tr><td></td>' . $cells( 'th', [ 'scope' => 'col' ], $columns ) . '</tr>';
		foreach ( $rows as $row ) {
			$html .= '<tr>' . $cells( 'th', [ 'scope' => 'row' ], array_slice( $row, 0, 1 ) )
				. $cells( 'td', [], array_slice( $row, 1 ) ) . '</tr>';
		}
		return Html::rawElement(
			'div',
			[ 'class' => 'footpath-trials-table', 'role' => 'region', 'aria-label' => $caption, 'tabindex' => 0 ],
			"<table>$html</table>"
		);
	}
}
