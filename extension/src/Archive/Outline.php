<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\JsonFields;

/** A post without its text, as the sidecar announces it. */
class Outline {

	public readonly string $key;
	public readonly string $kind;
	/** @var string[] What it may respond to, the likeliest first */
	public readonly array $parents;
	/** It came without the start of its thread, so its kind is a guess. */
	public readonly bool $joins;
	public readonly string $title;
	public readonly string $person;
	public readonly int $time;
	public readonly int $votes;
	/** Its votes are the archive's own total, and not a count over the files that happened to be read. */
	public readonly bool $scored;

	public function __construct( JsonFields $fields, People $people ) {
		$kinds = array_column( Kind::cases(), 'value' );
		$this->key = $fields->hex( 'key', 32 );
		$this->kind = $fields->oneOf( 'kind', Entry::COMMENT, Entry::ALIAS, ...$kinds );
		$this->parents = self::keys( $fields, 'parents' );
		$this->joins = $fields->flag( 'joins' );
		$this->title = $fields->text( 'title', 1000 );
		$this->person = $people->digest( $fields->text( 'person', 1000 ) ?: $this->key );
		$this->time = $fields->int( 'time', PHP_INT_MIN );
		$this->votes = $fields->int( 'votes', -1_000_000, 1_000_000 );
		$this->scored = $fields->flag( 'scored' );
	}

	/** @return string[] */
	public static function keys( JsonFields $fields, string $name ): array {
		return $fields->list( $name, 500, static fn ( JsonFields $item, string $label ) => $item->hex( $label, 32 ) );
	}
}
