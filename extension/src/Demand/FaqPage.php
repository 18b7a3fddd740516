<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** What the FAQ's special pages share. */
abstract class FaqPage extends SpecialPage {

	public const MAINTAIN = 'footpath-maintain';
	public const DEFAULT_LIMIT = 20;

	public function __construct(
		string $name,
		string $right,
		private readonly Settings $settings,
		private readonly Tables $tables
	) {
		parent::__construct( $name, $right );
	}

	abstract protected function content( string $subPage, ListRenderer $view ): string;

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->setHeaders();
		$out = $this->getOutput();
		$out->addModuleStyles( [ 'ext.footpath.demand', 'mediawiki.codex.messagebox.styles' ] );
		$view = new ListRenderer( $this->getContext(), $this->getLinkRenderer() );
		if ( !$this->settings->faq ) {
			$out->setStatusCode( 404 );
			$out->addHTML( $view->notice( 'footpath-demand-off' ) );
			return;
		}
		$this->checkPermissions();
		$content = $this->tables->exist()
			? $this->content( strtolower( $subPage ?? '' ), $view )
			: Html::errorBox( $this->msg( 'footpath-status-tables' )->parse() );
		$out->addHTML( Html::rawElement( 'div', [ 'class' => 'footpath-faq-page' ], $content ) );
	}

	public function isListed(): bool {
		return $this->settings->faq;
	}

	/** @return array<array{Title,string,bool}> For ListRenderer::choices() */
	protected function tabs( string $current ): array {
		return array_map( fn ( string $name ) => [
			$this->getPageTitle( $name ), $this->msg( "footpath-demand-tab-$name" )->text(), $name === $current,
		], $this->getSubpagesForPrefixSearch() );
	}
}
