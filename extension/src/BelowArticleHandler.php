<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath;

use MediaWiki\Hook\SkinAfterContentHook;
use MediaWiki\Output\Hook\BeforePageDisplayHook;
use Skin;

/** Puts HTML under an article, in the place where the skin gets the box. The order of the handlers is kept. */
abstract class BelowArticleHandler implements BeforePageDisplayHook, SkinAfterContentHook {

	/** Called for pages of every kind. */
	abstract protected function html( Skin $skin ): string;

	/** @inheritDoc */
	public function onBeforePageDisplay( $out, $skin ): void {
		if ( self::goesInBody( $skin ) ) {
			$out->addHTML( $this->html( $skin ) );
		}
	}

	/** @inheritDoc */
	public function onSkinAfterContent( &$data, $skin ): void {
		if ( !self::goesInBody( $skin ) ) {
			$data .= $this->html( $skin );
		}
	}

	/** Vector's place after the content is wider than the article, and in Vector 2022 begins below the tools. */
	private static function goesInBody( Skin $skin ): bool {
		return in_array( $skin->getSkinName(), [ 'vector', 'vector-2022' ], true );
	}
}
