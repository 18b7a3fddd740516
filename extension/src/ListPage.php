<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath;

use MediaWiki\Extension\Footpath\Demand\ListRenderer;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;
use StatusValue;

/** A special page made of the parts that ListRenderer gives. */
abstract class ListPage extends SpecialPage {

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

	/** @param callable():StatusValue $act Runs only if the posted form has the session's token */
	protected function submit( callable $act ): StatusValue {
		$this->checkReadOnly();
		return $this->getContext()->getCsrfTokenSet()->matchTokenField()
			? $act()
			: StatusValue::newFatal( 'sessionfailure' );
	}

	protected function problems( StatusValue $status ): string {
		$problems = array_map( fn ( $problem ) => $this->msg( $problem )->parseAsBlock(), $status->getMessages() );
		return Html::errorBox( implode( '', $problems ) );
	}
}
