<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Visibility\EveryReader;

/** What {{#footpath-faq:}} lists: only questions that every reader may read, since one rendering is cached for all. */
class PlacedList {

	public const MAX_LENGTH = 100;
	public const GROUPED = 'groups';
	/** Followed by the name of a list, the property of the pages that hold it. */
	public const PROPERTY = 'footpath-faq-';

	public function __construct(
		private readonly QuestionRanking $ranking,
		private readonly GroupStore $groups,
		private readonly EveryReader $everyReader
	) {
	}

	public static function isName( string $name ): bool {
		return in_array( $name, [ Selection::Important->value, Selection::Wanted->value, self::GROUPED ], true )
			|| preg_match( '/^[1-9]\d{0,9}$/D', $name );
	}

	/** @return array<array{string,ListedQuestion[]}> Each with its heading, which may be empty. None is without items. */
	public function sections( string $name, int $length = self::MAX_LENGTH ): array {
		$selection = ctype_digit( $name ) ? (int)$name : Selection::tryFrom( $name ) ?? Selection::Important;
		$questions = $this->first( $selection, $length );
		if ( $selection === Selection::Important && count( $questions ) < $length ) {
			array_push( $questions, ...$this->first( Selection::Unranked, $length - count( $questions ) ) );
		}
		$names = $name === self::GROUPED ? $this->groups->names( latest: true ) : [];
		$sections = array_map( static fn ( string $heading ) => [ $heading, [] ], $names + [ 0 => '' ] );
		foreach ( $questions as $question ) {
			$sections[isset( $names[$question->demand->group] ) ? $question->demand->group : 0][1][] = $question;
		}
		return array_values( array_filter( $sections, static fn ( array $section ) => $section[1] ) );
	}

	/** @return ListedQuestion[] */
	private function first( Selection|int $selection, int $length ): array {
		return $this->ranking->slice( $selection, $this->everyReader->authority(), new Paging( $length ), true )->items;
	}
}
