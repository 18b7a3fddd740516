<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Scores\Figure;
use MediaWiki\SpecialPage\SpecialPage;

/** How a page was read before and after the recipient's edit. */
class Comparison implements News {

	private function __construct(
		public readonly int $page,
		public readonly int $revision,
		public readonly int $time,
		public readonly ?float $readersBefore,
		public readonly ?float $readersAfter,
		public readonly ?Difference $seconds,
		public readonly ?Difference $daily
	) {
	}

	public static function fromJson( JsonFields $fields ): self {
		return new self(
			$fields->pageId( 'page' ),
			$fields->int( 'revision', 1 ),
			Figure::time( $fields, 'time' ),
			Figure::optional( $fields, 'readersBefore' ),
			Figure::optional( $fields, 'readersAfter' ),
			Difference::optional( $fields, 'seconds' ),
			Difference::optional( $fields, 'daily' )
		);
	}

	public function pageIds(): array {
		return [ $this->page ];
	}

	public function revisionIds(): array {
		return [ $this->revision ];
	}

	public function letter( Recipient $recipient, int $minReaders ): ?Letter {
		$title = $recipient->title( $this->page );
		if ( !$title || !$recipient->sees( $this->page, $this->revision ) || ( !$this->seconds && !$this->daily ) ) {
			return null;
		}
		$figures = $recipient->figures;
		$sections = [
			self::section( $recipient, 'seconds', $this->seconds, $figures->duration( ... ) ),
			self::section( $recipient, 'daily', $this->daily, static fn ( float $a ) => round( $a, $a < 1 ? 2 : 1 ) ),
		];
		$gist = [];
		foreach ( [ $this->seconds, $this->daily ] as $index => $difference ) {
			if ( $difference && $difference->verdict !== Difference::NOISE ) {
				$gist[] = $sections[$index]->lines[0];
			}
		}
		$conclusion = $recipient->sentence( $gist ? 'footpath-comparison-caution' : 'footpath-comparison-noise' );
		return new Letter(
			$recipient->sentence( 'footpath-comparison-headline' . ( $gist ? '' : '-noise' ), $title ),
			$recipient->sentence(
				'footpath-comparison-opening',
				$title,
				$figures->day( $this->time, $recipient->context->getUser() ),
				$figures->readers( $this->readersBefore, $minReaders ),
				$figures->readers( $this->readersAfter, $minReaders )
			),
			[ ...$sections, new Section( $recipient->sentence( 'footpath-comparison-meaning' ), [ $conclusion ] ) ],
			$gist ?: [ $conclusion ],
			$recipient->sentence( 'footpath-comparison-action' ),
			SpecialPage::getTitleFor( 'Diff', (string)$this->revision )
		);
	}

	/** @param callable(float):(string|float) $format */
	private static function section(
		Recipient $recipient,
		string $name,
		?Difference $found,
		callable $format
	): Section {
		$key = "footpath-comparison-$name";
		return new Section( $recipient->sentence( $key ), [ $found
			? $recipient->sentence( "$key-$found->verdict", $format( $found->before ), $format( $found->after ) )
			: $recipient->sentence( 'footpath-comparison-unmeasured' ) ] );
	}
}
