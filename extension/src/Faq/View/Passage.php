<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Page\PageRecord;

/** A page, or one section of it. */
class Passage {

	public function __construct( public readonly PageRecord $page, public readonly string $section = '' ) {
	}

	/** Changes whenever the rendered passage may have. */
	public function key(): string {
		$page = $this->page;
		return "{$page->getId()}-{$page->getLatest()}-{$page->getTouched()}-" . md5( $this->section );
	}
}
