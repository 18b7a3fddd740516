<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;

/** What the special pages that show scores share. */
abstract class ScoresPage extends SpecialPage {

	public function __construct( string $name, private readonly Settings $settings, private readonly Tables $tables ) {
		parent::__construct( $name );
	}

	abstract protected function content( string $subPage ): string;

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->setHeaders();
		$out = $this->getOutput();
		$out->addModuleStyles( [ 'ext.footpath.scores', 'mediawiki.codex.messagebox.styles' ] );
		if ( !$this->settings->scores ) {
			$out->setStatusCode( 404 );
			$out->addHTML( $this->notice( 'footpath-scores-off' ) );
		} elseif ( !$this->tables->exist() ) {
			$out->addHTML( Html::errorBox( $this->msg( 'footpath-status-tables' )->parse() ) );
		} else {
			$content = $this->content( $subPage ?? '' );
			$out->addHTML( Html::rawElement( 'div', [ 'class' => 'footpath-scores' ], $content ) );
		}
	}

	public function isListed(): bool {
		return $this->settings->scores;
	}

	protected function notice( string $key ): string {
		return Html::noticeBox( $this->msg( $key )->parse(), 'footpath-empty' );
	}

	protected function heading( string $key, string $id ): string {
		return Html::element( 'h2', [ 'id' => $id ], $this->msg( $key )->text() );
	}

	protected function glossary(): string {
		$entries = '';
		foreach ( Measure::cases() as $measure ) {
			$entries .= Html::element( 'dt', [], $this->msg( $measure->label() )->text() )
				. Html::element( 'dd', [], $this->msg( $measure->explanation() )->text() );
		}
		return $this->heading( 'footpath-glossary', 'measures' )
			. $this->msg( 'footpath-glossary-intro' )->parseAsBlock()
			. Html::rawElement( 'dl', [ 'class' => 'footpath-glossary' ], $entries );
	}
}
