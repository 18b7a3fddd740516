<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Context\IContextSource;
use MediaWiki\Html\Html;
use MediaWiki\Navigation\PagerNavigationBuilder;

/**
 * One screenful of a ranking, with the offsets that lead to its neighbours.
 *
 * @template T
 */
class Slice {

	/** @param T[] $items Best first */
	public function __construct(
		public readonly array $items,
		public readonly int $limit,
		private readonly ?string $previous,
		private readonly ?string $next
	) {
	}

	public function navigation( IContextSource $context ): string {
		if ( $this->previous === null && $this->next === null ) {
			return '';
		}
		$links = ( new PagerNavigationBuilder( $context ) )
			->setPage( $context->getTitle() )
			->setLinkQuery( [ 'limit' => $this->limit ] )
			->setCurrentLimit( $this->limit )
			->setLimits( Paging::LIMITS )
			->setPrevLinkQuery( $this->previous === null ? null : [ 'offset' => $this->previous, 'dir' => 'prev' ] )
			->setNextLinkQuery( $this->next === null ? null : [ 'offset' => $this->next ] );
		return Html::rawElement( 'div', [ 'class' => 'footpath-paging' ], $links->getHtml() );
	}
}
