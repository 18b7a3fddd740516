<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use MediaWiki\Extension\Footpath\Explore\Query;
use MediaWiki\Extension\Footpath\Explore\WebAddress;
use MediaWiki\Message\Message;
use StatusValue;
use stdClass;

/** What the owner of a piece of research wrote. All of it is plain text. */
class Content {

	public const MAX_NAME = 120;
	public const MAX_NOTES = 10000;
	public const MAX_BOOKMARKS = 50;
	public const MAX_URL_BYTES = 1000;

	/** @param string[] $bookmarks */
	private function __construct(
		public readonly string $name,
		public readonly string $notes,
		public readonly array $bookmarks,
		public readonly Query $query
	) {
	}

	/** @param string $bookmarks One on each line */
	public static function of( string $name, string $notes, string $bookmarks, Query $query ): self {
		$lines = preg_split( '/\n\s*/', trim( $bookmarks ), self::MAX_BOOKMARKS + 1, PREG_SPLIT_NO_EMPTY );
		return new self(
			trim( preg_replace( '/\s+/u', ' ', $name ) ),
			trim( str_replace( "\r\n", "\n", $notes ) ),
			array_map( 'trim', $lines ),
			$query->with( offset: 0 )
		);
	}

	public static function fromRow( stdClass $row ): self {
		$fields = json_decode( $row->fre_query, true, flags: JSON_THROW_ON_ERROR );
		$query = Query::fromFields( static fn ( string $name ) => $fields[$name] ?? '' );
		return self::of( $row->fre_name, $row->fre_notes, $row->fre_bookmarks, $query );
	}

	/** @return array<string,string> */
	public function columns(): array {
		return [
			'fre_name' => $this->name,
			'fre_notes' => $this->notes,
			'fre_bookmarks' => implode( "\n", $this->bookmarks ),
			'fre_query' => json_encode( $this->query->fields(), JSON_UNESCAPED_UNICODE | JSON_THROW_ON_ERROR ),
		];
	}

	public function withQuery( Query $query ): self {
		return new self( $this->name, $this->notes, $this->bookmarks, $query );
	}

	public function validate(): StatusValue {
		$broken = match ( true ) {
			$this->name === '' || mb_strlen( $this->name ) > self::MAX_NAME
				=> [ 'footpath-research-bad-name', self::MAX_NAME ],
			mb_strlen( $this->notes ) > self::MAX_NOTES => [ 'footpath-research-long-notes', self::MAX_NOTES ],
			count( $this->bookmarks ) > self::MAX_BOOKMARKS
				=> [ 'footpath-research-many-bookmarks', self::MAX_BOOKMARKS ],
			$this->query->isTooLong() => [ 'footpath-explore-too-long', Query::MAX_TEXT ],
			default => null,
		};
		if ( $broken ) {
			return StatusValue::newFatal( $broken[0], Message::numParam( $broken[1] ) );
		}
		foreach ( $this->bookmarks as $place => $url ) {
			if ( strlen( $url ) > self::MAX_URL_BYTES || !WebAddress::tryFrom( $url ) ) {
				$numbers = array_map( Message::numParam( ... ), [ $place + 1, self::MAX_URL_BYTES ] );
				return StatusValue::newFatal( 'footpath-research-bad-bookmark', ...$numbers );
			}
		}
		return StatusValue::newGood();
	}
}
