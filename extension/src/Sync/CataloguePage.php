<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Title\Title;

/** A page that the sidecar may know of. */
class CataloguePage {

	public function __construct(
		public readonly Title $title,
		public readonly string $stamp,
		public readonly string $digest
	) {
	}

	/** The fields that both `footpathcatalogue` and `footpathpages` give. */
	public function summary(): array {
		return [
			'id' => $this->title->getId(),
			'title' => $this->title->getPrefixedText(),
			'namespace' => $this->title->getNamespace(),
			'stamp' => $this->stamp,
			'digest' => $this->digest,
		];
	}
}
