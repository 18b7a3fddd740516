<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Extension\Footpath\JsonFields;
use UnexpectedValueException;

/** What pages are ranked by. The value is the name in the protocol, in addresses and in wikitext. */
enum Measure: string {
	case Score = 'score';
	case Readers = 'readers';
	case Seconds = 'seconds';
	case Kept = 'kept';
	case Rating = 'rating';
	case PageRank = 'pagerank';
	case Hits = 'hits';
	case Activation = 'activation';

	public function column(): string {
		return "fpsc_$this->value";
	}

	public function label(): string {
		return "footpath-measure-$this->value";
	}

	public function explanation(): string {
		return "footpath-measure-$this->value-help";
	}

	/** The property of the pages that hold a top list by this measure. */
	public function property(): string {
		return "footpath-top-$this->value";
	}

	/** @throws UnexpectedValueException */
	public function read( JsonFields $fields ): ?float {
		return match ( $this ) {
			self::Score => $fields->number( 'score', 100 ),
			self::Rating => $fields->has( 'rating' ) ? $fields->number( 'rating', 5 ) : null,
			default => Figure::optional( $fields, $this->value ),
		};
	}
}
