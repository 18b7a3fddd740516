<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** A cluster of pages, as the sidecar published it. */
class Topic {

	public const MAX_ID = 0x7FFFFFFF;

	/**
	 * @param int $parent 0 on the upper level
	 * @param array<int,float> $links The strength of its tie to other topics of its level, strongest first
	 * @param int $overview A page's id, or 0
	 */
	public function __construct(
		public readonly int $id,
		public readonly int $parent,
		public readonly string $name,
		public readonly int $pages,
		public readonly float $x,
		public readonly float $y,
		public readonly array $links,
		public readonly int $overview,
		public readonly bool $unwritten
	) {
	}

	public static function fromJson( JsonFields $topic ): self {
		$links = [];
		foreach ( $topic->objects( 'links', 6 ) as $link ) {
			$links[$link->int( 'topic', 1, self::MAX_ID )] = $link->number( 'strength', 1 );
		}
		arsort( $links );
		return new self(
			$topic->int( 'id', 1, self::MAX_ID ),
			$topic->int( 'parent', 0, self::MAX_ID ),
			$topic->text( 'name', 1024 ),
			$topic->int( 'pages', 0, 0xFFFFFFFF ),
			$topic->number( 'x', 1 ),
			$topic->number( 'y', 1 ),
			$links,
			$topic->int( 'overview', 0, 0xFFFFFFFF ),
			$topic->flag( 'unwritten' )
		);
	}

	/** @return int 0 unless the text is an id */
	public static function idIn( string $text ): int {
		return ctype_digit( $text ) && (int)$text <= self::MAX_ID ? (int)$text : 0;
	}

	public static function specialPage( int $id, string $part = '' ): Title {
		return SpecialPage::getTitleFor( 'Topics', rtrim( "$id/$part", '/' ) );
	}
}
