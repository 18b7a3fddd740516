<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** What the FAQ's special pages share. */
abstract class FaqPage extends SpecialPage {

	public const MAINTAIN = 'footpath-maintain';
	public const DEFAULT_LIMIT = 20;

	abstract protected function content( string $subPage, ListRenderer $view ): string;

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->setHeaders();
		$this->checkPermissions();
		$out = $this->getOutput();
		$out->addModuleStyles( [ 'ext.footpath.demand', 'mediawiki.codex.messagebox.styles' ] );
		$view = new ListRenderer( $this->getContext(), $this->getLinkRenderer() );
		$content = $this->content( strtolower( $subPage ?? '' ), $view );
		$out->addHTML( Html::rawElement( 'div', [ 'class' => 'footpath-faq-lists' ], $content ) );
	}

	/** @return array<array{Title,string,bool}> For ListRenderer::choices() */
	protected function tabs( string $current ): array {
		return array_map( fn ( string $name ) => [
			$this->getPageTitle( $name ), $this->msg( "footpath-demand-tab-$name" )->text(), $name === $current,
		], $this->getSubpagesForPrefixSearch() );
	}
}
