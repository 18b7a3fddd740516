<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Scores\PageSet;
use MediaWiki\Extension\Footpath\Scores\PageSetLookup;
use UnexpectedValueException;

/** A notice as the sidecar sends it. */
class Notice {

	public function __construct(
		public readonly string $key,
		public readonly Kind $kind,
		public readonly int $userId,
		public readonly News $news,
		public readonly int $minReaders
	) {
	}

	/** @throws UnexpectedValueException */
	public static function fromJson( JsonFields $fields, int $minReaders ): self {
		$key = $fields->text( 'key', 64 );
		if ( !preg_match( '/^[ -~]+$/D', $key ) ) {
			throw new UnexpectedValueException( 'key must be 1 to 64 printable ASCII characters' );
		}
		$kind = Kind::from( $fields->oneOf( 'kind', ...array_column( Kind::cases(), 'value' ) ) );
		return new self( $key, $kind, $fields->pageId( 'user' ), $kind->read( $fields ), $minReaders );
	}

	public function letter( Recipient $recipient ): ?Letter {
		return $this->news->letter( $recipient, $this->minReaders );
	}

	/** @param self[] $notices */
	public static function pagesOf( array $notices, PageSetLookup $pages, bool $latest ): PageSet {
		$news = array_column( $notices, 'news' );
		return $pages->load(
			array_merge( ...array_map( static fn ( News $one ) => $one->pageIds(), $news ) ),
			array_merge( ...array_map( static fn ( News $one ) => $one->revisionIds(), $news ) ),
			$latest
		);
	}
}
