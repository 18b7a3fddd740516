<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Output\OutputPage;

/** A passage's HTML, with what it needs from ResourceLoader. */
class Body {

	/**
	 * @param string[] $modules
	 * @param string[] $styles
	 */
	public function __construct(
		public readonly string $html = '',
		public readonly array $modules = [],
		public readonly array $styles = [],
		public readonly array $variables = []
	) {
	}

	public function addModulesTo( OutputPage $out ): void {
		$out->addModules( $this->modules );
		$out->addModuleStyles( $this->styles );
		$out->addJsConfigVars( array_diff_key( $this->variables, $out->getJsConfigVars() ) );
	}
}
