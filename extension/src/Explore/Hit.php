<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

use MediaWiki\Extension\Footpath\JsonFields;

/** A result as the service gave it. */
class Hit {

	/** @param string[] $snippet */
	private function __construct(
		public readonly int $id,
		public readonly int $revision,
		private readonly string $url,
		private readonly string $title,
		public readonly array $snippet
	) {
	}

	public static function read( JsonFields $hit ): self {
		return new self(
			$hit->int( 'page', 1 ),
			$hit->int( 'revision' ),
			$hit->text( 'url', Answer::MAX_BYTES ),
			$hit->text( 'title', Answer::MAX_BYTES ),
			Answer::texts( $hit, 'snippet' )
		);
	}

	public function asOutsideDocument(): ?Document {
		$address = WebAddress::tryFrom( $this->url );
		return $address
			? new Document( $this->id, $address, $this->title === '' ? $this->url : $this->title, $this->snippet )
			: null;
	}
}
