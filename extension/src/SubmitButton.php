<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath;

use MediaWiki\Html\Html;

/** Codex buttons that each send their form with a value of their own. */
class SubmitButton {

	/** Html::element() would add type="submit", and Timeless paints every such button blue. */
	public static function html( array $attributes, string $label ): string {
		$attributes['class'] = [ 'cdx-button', ...$attributes['class'] ?? [] ];
		return '<button' . Html::expandAttributes( $attributes ) . '>' . htmlspecialchars( $label ) . '</button>';
	}

	/** One point of a scale. */
	public static function point( array $attributes, string $label, bool $pressed ): string {
		return self::html( $attributes + [
			'class' => $pressed ? [ 'cdx-button--action-progressive', 'cdx-button--weight-primary' ] : [],
			'aria-pressed' => $pressed ? 'true' : 'false',
		], $label );
	}
}
