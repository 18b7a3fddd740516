<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Scores\Figure;
use MediaWiki\SpecialPage\SpecialPage;

/** What rose and what fell in a week, and one thing worth doing. */
class Digest implements News {

	/**
	 * @param Movement[] $rose
	 * @param Movement[] $fell
	 * @param Tip[] $tips Best first
	 */
	private function __construct(
		public readonly int $week,
		public readonly array $rose,
		public readonly array $fell,
		public readonly array $tips
	) {
	}

	public static function fromJson( JsonFields $fields ): self {
		return new self(
			Figure::time( $fields, 'week' ),
			array_map( Movement::fromJson( ... ), $fields->objects( 'rose', 5 ) ),
			array_map( Movement::fromJson( ... ), $fields->objects( 'fell', 5 ) ),
			array_map( Tip::fromJson( ... ), $fields->objects( 'tips', 100 ) )
		);
	}

	public function pageIds(): array {
		return array_merge(
			array_column( [ ...$this->rose, ...$this->fell ], 'page' ),
			...array_map( static fn ( Tip $tip ) => $tip->pageIds(), $this->tips )
		);
	}

	public function revisionIds(): array {
		return [];
	}

	public function letter( Recipient $recipient, int $minReaders ): ?Letter {
		$sections = [];
		foreach ( [ 'rose' => $this->rose, 'fell' => $this->fell ] as $way => $movements ) {
			$lines = array_values( array_filter( array_map(
				static fn ( Movement $one ) => $one->sentence( "footpath-digest-$way-line", $recipient, $minReaders ),
				$movements
			) ) );
			if ( $lines ) {
				$sections[] = new Section( $recipient->sentence( "footpath-digest-$way" ), $lines, true );
			}
		}
		if ( !$sections ) {
			return null;
		}
		foreach ( $this->tips as $tip ) {
			$advice = $tip->sentence( $recipient );
			if ( $advice ) {
				$sections[] = new Section( $recipient->sentence( 'footpath-digest-tip' ), [ $advice ] );
				break;
			}
		}
		$week = $recipient->figures->week( $this->week, $recipient->context->getUser() );
		return new Letter(
			$recipient->sentence( 'footpath-digest-headline', $week ),
			$recipient->sentence( 'footpath-digest-opening', $week ),
			$sections,
			[ $sections[0]->lines[0] ],
			$recipient->sentence( 'footpath-digest-action' ),
			SpecialPage::getTitleFor( 'MyImpact' )
		);
	}
}
