<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\JsonFields;

/** A post's text and credit, as the sidecar sends them once the post is planned. */
class Post {

	private const MAX_BYTES = 500_000;

	public readonly string $key;
	public readonly string $text;
	public readonly int $time;
	public readonly Credit $credit;

	public function __construct( string $source, JsonFields $fields ) {
		$this->key = $fields->hex( 'key', 32 );
		$this->text = rtrim( $fields->text( 'text', self::MAX_BYTES ) );
		// A revision from the future would sort after people's edits, and MediaWiki takes the time 0 to mean now.
		$this->time = max( 1, min( time(), $fields->int( 'time', PHP_INT_MIN ) ) );
		$this->credit = Credit::read( $source, $fields );
	}
}
