<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

/** Keeps placed lists true when the pages in them change. */
interface PageListener {

	/** @param int[] $pageIds Pages whose title or visibility may have changed */
	public function pagesChanged( array $pageIds ): void;
}
