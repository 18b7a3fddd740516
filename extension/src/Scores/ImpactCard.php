<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use HtmlArmor;
use MediaWiki\Context\IContextSource;
use MediaWiki\Html\Html;
use MediaWiki\Linker\LinkRenderer;
use MediaWiki\Title\Title;

/** One page on Special:MyImpact. */
class ImpactCard {

	private const LEADING = [ Measure::Score, Measure::Readers, Measure::Seconds, Measure::Kept, Measure::Rating ];
	private const AUTHORITY = [ Measure::PageRank, Measure::Hits, Measure::Activation ];

	private readonly FigureFormatter $formatter;

	/** @param PageSet $pages Holds every page and revision that the cards mention */
	public function __construct(
		private readonly IContextSource $context,
		private readonly LinkRenderer $links,
		private readonly PageSet $pages
	) {
		$this->formatter = FigureFormatter::in( $context );
	}

	public function render( AuthoredPage $page ): string {
		$pageId = $page->title->getId();
		$edits = array_filter(
			$page->ownEdits(),
			fn ( Edit $edit ) => $this->pages->shows( $pageId, $edit->revision )
		);
		$share = $this->context->msg( 'footpath-impact-share' )->numParams( max( 1, round( 100 * $page->share ) ) );
		$header = Html::rawElement( 'h3', [ 'id' => "footpath-page-$pageId" ], $this->link( $page->title ) )
			. Html::element( 'span', [ 'class' => 'footpath-note' ], $share->text() );
		return Html::rawElement(
			'article',
			[ 'class' => 'footpath-impact', 'aria-labelledby' => "footpath-page-$pageId" ],
			Html::rawElement( 'div', [ 'class' => 'footpath-impact-header' ], $header )
				. $this->figures( 'footpath-impact-figures', self::LEADING, $page->figures )
				. ( new TrendChart( $this->context ) )
					->render( $page->details->trend, $edits, $page->figures->minReaders )
				. $this->paths( $page )
				. $this->figures( 'footpath-impact-authority', self::AUTHORITY, $page->figures )
		);
	}

	/** @param Measure[] $measures */
	private function figures( string $class, array $measures, Figures $figures ): string {
		$html = '';
		foreach ( $measures as $measure ) {
			$withheld = $figures->of( $measure ) === null;
			$value = Html::element( 'bdi', [], $this->formatter->bare( $measure, $figures ) );
			$unit = match ( $withheld ? null : $measure ) {
				Measure::Score => $this->context->msg( 'footpath-impact-score-unit' ),
				Measure::Rating => $this->context->msg( 'footpath-impact-ratings' )->numParams( $figures->ratings ),
				default => null,
			};
			$html .= Html::rawElement(
				'div',
				[ 'data-measure' => $measure->value ],
				Html::element( 'dt', [], $this->context->msg( $measure->label() )->text() ) . Html::rawElement(
					'dd',
					[ 'class' => $withheld ? 'footpath-withheld' : null ],
					$value . ( $unit ? ' ' . Html::element( 'small', [ 'dir' => 'auto' ], $unit->text() ) : '' )
				)
			);
		}
		return Html::rawElement( 'dl', [ 'class' => $class ], $html );
	}

	private function paths( AuthoredPage $page ): string {
		$minReaders = $page->figures->minReaders;
		$lists = array_map( fn ( array $paths ) => $this->items( $paths, $minReaders ), [
			'sources' => $page->details->sources,
			'destinations' => $page->details->destinations,
			'wanted' => $page->details->wanted,
		] );
		if ( !array_filter( $lists ) ) {
			return $this->note( 'footpath-impact-paths-empty', $minReaders );
		}
		$html = '';
		foreach ( $lists as $name => $items ) {
			$html .= Html::rawElement(
				'div',
				[ 'class' => "footpath-impact-$name" ],
				Html::element( 'h4', [], $this->context->msg( "footpath-impact-$name" )->text() ) . ( $items
					? Html::rawElement( 'ul', [], $items )
					: $this->note( "footpath-impact-$name-empty", $minReaders ) )
			);
		}
		return Html::rawElement( 'div', [ 'class' => 'footpath-impact-paths' ], $html );
	}

	/** @param Path[] $paths */
	private function items( array $paths, int $minReaders ): string {
		$items = '';
		foreach ( $paths as $path ) {
			$title = $this->pages->title( $this->context->getAuthority(), $path->page );
			if ( $title ) {
				$readers = $this->formatter->readers( $path->readers, $minReaders );
				$count = Html::element( 'bdi', [ 'class' => 'footpath-note' ], $readers );
				$items .= Html::rawElement( 'li', [], $this->link( $title ) . " $count" );
			}
		}
		return $items;
	}

	private function note( string $key, int $minReaders ): string {
		$text = $this->context->msg( $key )->numParams( $minReaders )->text();
		return Html::element( 'p', [ 'class' => 'footpath-note' ], $text );
	}

	private function link( Title $title ): string {
		$label = new HtmlArmor( Html::element( 'bdi', [], $title->getPrefixedText() ) );
		return $this->links->makePreloadedLink( $title, $label );
	}
}
