<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

use MediaWiki\Extension\Footpath\JsonFields;

/** The service's answer to /explore, which nobody may see before Explorer has filtered it. */
class Answer {

	public const MAX_BYTES = 20000;
	private const MAX_ITEMS = 1000;

	/**
	 * @param Hit[] $hits
	 * @param string[] $added
	 * @param Branch[] $path
	 * @param Branch[] $children
	 * @param Branch[] $suggested
	 * @param Sense[] $senses
	 * @param array<int,int> $sources Revisions by page
	 */
	private function __construct(
		public readonly array $hits,
		public readonly bool $more,
		public readonly array $added,
		public readonly array $path,
		public readonly array $children,
		public readonly array $suggested,
		public readonly array $senses,
		public readonly array $sources
	) {
	}

	public static function read( JsonFields $answer ): self {
		$sources = [];
		foreach ( $answer->objects( 'sources', self::MAX_ITEMS ) as $source ) {
			$sources[$source->int( 'page', 1 )] = $source->int( 'revision' );
		}
		return new self(
			array_map( Hit::read( ... ), $answer->objects( 'results', self::MAX_ITEMS ) ),
			$answer->flag( 'more' ),
			self::texts( $answer, 'added' ),
			self::branches( $answer, 'path' ),
			self::branches( $answer, 'children' ),
			self::branches( $answer, 'suggested' ),
			array_map( Sense::read( ... ), $answer->objects( 'senses', self::MAX_ITEMS ) ),
			$sources
		);
	}

	/** @return string[] */
	public static function texts( JsonFields $fields, string $name ): array {
		$read = static fn ( JsonFields $item, string $label ) => $item->text( $label, self::MAX_BYTES );
		return $fields->list( $name, self::MAX_ITEMS, $read );
	}

	/** @return Branch[] */
	private static function branches( JsonFields $answer, string $name ): array {
		return array_map( static fn ( JsonFields $branch ) => new Branch(
			$branch->text( 'branch', self::MAX_BYTES ),
			$branch->text( 'name', self::MAX_BYTES ),
			$branch->int( 'pages' )
		), $answer->objects( $name, self::MAX_ITEMS ) );
	}
}
