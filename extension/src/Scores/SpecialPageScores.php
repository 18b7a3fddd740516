<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use HtmlArmor;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Html\Html;
use MediaWiki\Title\Title;

/** Special:PageScores/<measure> ranks pages, and Special:PageScores/contributors their authors. */
class SpecialPageScores extends ScoresPage {

	private const CONTRIBUTORS = 'contributors';
	private const DEFAULT_LIMIT = 50;
	/** All eight would not fit a skin's column. */
	private const ALONGSIDE = [ Measure::Score, Measure::Readers, Measure::Seconds, Measure::Rating ];
	private const NUMBER = 'cdx-table__table__cell--align-number';

	public function __construct(
		Settings $settings,
		Tables $tables,
		private readonly PageRanking $pages,
		private readonly ContributorRanking $contributors
	) {
		parent::__construct( 'PageScores', $settings, $tables );
	}

	protected function content( string $subPage ): string {
		$paging = Paging::fromRequest( $this->getRequest(), self::DEFAULT_LIMIT );
		if ( strtolower( $subPage ) === self::CONTRIBUTORS ) {
			return $this->contributors->enabled
				? $this->choices( null ) . $this->contributorTable( $paging )
				: $this->choices( null ) . $this->notice( 'footpath-contributors-off' );
		}
		$measure = Measure::tryFrom( strtolower( $subPage ) ) ?? Measure::Score;
		return $this->choices( $measure ) . $this->pageTable( $measure, $paging ) . $this->glossary();
	}

	/** @param ?Measure $current Null for the contributors */
	private function choices( ?Measure $current ): string {
		$labels = [];
		foreach ( Measure::cases() as $measure ) {
			$labels[$measure->value] = $measure->label();
		}
		$labels += $this->contributors->enabled ? [ self::CONTRIBUTORS => 'footpath-contributors' ] : [];
		$links = '';
		foreach ( $labels as $subPage => $label ) {
			$links .= Html::element( 'a', [
				'href' => $this->getPageTitle( $subPage )->getLocalURL(),
				'aria-current' => $subPage === ( $current?->value ?? self::CONTRIBUTORS ) ? 'page' : null,
			], $this->msg( $label )->text() );
		}
		$name = $this->msg( 'footpath-scores-choices' )->text();
		return Html::rawElement( 'nav', [ 'class' => 'footpath-choices', 'aria-label' => $name ], $links );
	}

	private function pageTable( Measure $ranked, Paging $paging ): string {
		$slice = $this->pages->by( $ranked, $this->getAuthority(), $paging );
		$formatter = FigureFormatter::in( $this->getContext() );
		// The ranking figure comes first, where a narrow screen shows it without scrolling.
		$measures = [ $ranked, ...array_filter( self::ALONGSIDE, static fn ( Measure $one ) => $one !== $ranked ) ];
		$rows = array_map( fn ( RankedPage $page ) => $this->row(
			$page->title,
			$page->title->getPrefixedText(),
			array_map( static fn ( Measure $measure ) => self::cell(
				$formatter->bare( $measure, $page->figures ), $page->figures->of( $measure ) === null
			), $measures )
		), $slice->items );
		$labels = array_map( static fn ( Measure $measure ) => $measure->label(), $measures );
		$empty = $ranked === Measure::Rating ? 'footpath-scores-empty-rating' : 'footpath-scores-empty';
		return Html::element( 'p', [], $this->msg( $ranked->explanation() )->text() )
			. ( $rows ? $this->table( 'footpath-scores-page', $labels, $rows ) : $this->notice( $empty ) )
			. $slice->navigation( $this->getContext() );
	}

	private function contributorTable( Paging $paging ): string {
		$slice = $this->contributors->slice( $paging );
		$language = $this->getLanguage();
		$rows = [];
		foreach ( $slice->items as [ $name, $contributor ] ) {
			$rows[] = $this->row( self::getTitleFor( 'Contributions', $name ), $name, [
				self::cell( $language->formatNum( sprintf( '%.1F', $contributor->credit ) ) ),
				self::cell( $language->formatNum( $contributor->pages ) ),
			] );
		}
		$labels = [ 'footpath-contributors-credit', 'footpath-contributors-pages' ];
		return $this->msg( 'footpath-contributors-intro' )->parseAsBlock()
			. ( $rows
				? $this->table( 'footpath-contributors-name', $labels, $rows )
				: $this->notice( 'footpath-contributors-empty' ) )
			. $slice->navigation( $this->getContext() );
	}

	/**
	 * @param string[] $labels Of the columns of figures, by the first of which the rows are sorted
	 * @param string[] $rows
	 */
	private function table( string $subject, array $labels, array $rows ): string {
		$headings = Html::element( 'th', [ 'scope' => 'col' ], $this->msg( $subject )->text() );
		foreach ( $labels as $index => $label ) {
			$attributes = [ 'scope' => 'col', 'class' => self::NUMBER, 'aria-sort' => $index ? null : 'descending' ];
			$headings .= Html::element( 'th', $attributes, $this->msg( $label )->text() );
		}
		$table = Html::rawElement(
			'table',
			[ 'class' => 'cdx-table__table' ],
			"<thead><tr>$headings</tr></thead><tbody>" . implode( '', $rows ) . '</tbody>'
		);
		return Html::rawElement( 'div', [ 'class' => 'cdx-table footpath-ranking' ], Html::rawElement( 'div', [
			'class' => 'cdx-table__table-wrapper',
			'role' => 'region',
			'tabindex' => 0,
			'aria-label' => $this->msg( $labels[0] )->text(),
		], $table ) );
	}

	/** @param string[] $cells */
	private function row( Title $target, string $label, array $cells ): string {
		$text = new HtmlArmor( Html::element( 'bdi', [], $label ) );
		$link = $this->getLinkRenderer()->makePreloadedLink( $target, $text );
		return '<tr>' . Html::rawElement( 'th', [ 'scope' => 'row' ], $link ) . implode( '', $cells ) . '</tr>';
	}

	private static function cell( string $text, bool $withheld = false ): string {
		$classes = [ self::NUMBER, 'footpath-withheld' => $withheld ];
		return Html::rawElement( 'td', [ 'class' => $classes ], Html::element( 'bdi', [], $text ) );
	}

	/** @inheritDoc */
	protected function getSubpagesForPrefixSearch(): array {
		return [
			...array_column( Measure::cases(), 'value' ),
			...( $this->contributors->enabled ? [ self::CONTRIBUTORS ] : [] ),
		];
	}

	protected function getGroupName(): string {
		return 'highuse';
	}
}
