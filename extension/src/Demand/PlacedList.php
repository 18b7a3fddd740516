<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Visibility\EveryReader;
use MediaWiki\Page\PageReference;
use MediaWiki\Permissions\Authority;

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

	/**
	 * @param ?PageReference $holder The page that shows the list, which a private wiki may have opened to strangers
	 * @return array<array{string,ListedQuestion[]}> Each with its heading, which may be empty. None is without items.
	 */
	public function sections( string $name, int $length = self::MAX_LENGTH, ?PageReference $holder = null ): array {
		$reader = $holder ? $this->everyReader->of( $holder ) : $this->everyReader->authority();
		$selection = ctype_digit( $name ) ? (int)$name : Selection::tryFrom( $name ) ?? Selection::Important;
		$questions = $this->first( $reader, $selection, $length );
		if ( $selection === Selection::Important && count( $questions ) < $length ) {
			$unranked = $this->first( $reader, Selection::Unranked, $length - count( $questions ) );
			array_push( $questions, ...$unranked );
		}
		$names = $name === self::GROUPED && $reader->isAllowed( 'read' ) ? $this->groups->names( latest: true ) : [];
		$sections = array_map( static fn ( string $heading ) => [ $heading, [] ], $names + [ 0 => '' ] );
		foreach ( $questions as $question ) {
			$sections[isset( $names[$question->demand->group] ) ? $question->demand->group : 0][1][] = $question;
		}
		return array_values( array_filter( $sections, static fn ( array $section ) => $section[1] ) );
	}

	/** @return ListedQuestion[] */
	private function first( Authority $reader, Selection|int $selection, int $length ): array {
		return $this->ranking->slice( $selection, $reader, new Paging( $length ), true )->items;
	}
}
