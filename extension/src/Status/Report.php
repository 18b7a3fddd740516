<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use MediaWiki\Extension\Footpath\Recording\Refusal;
use MediaWiki\Extension\Footpath\Sync\Tenure;

/** The figures on Special:Footpath. */
class Report {

	/** @param array<string,int> $discounted Views by reason, from both halves, most first */
	public function __construct(
		public readonly int $lastContact,
		public readonly int $backlog,
		public readonly Coverage $coverage,
		public readonly array $discounted,
		public readonly SidecarStatus $sidecar,
		public readonly bool $serviceAnswers,
		public readonly Headlines $headlines,
		public readonly Tenure $tenure
	) {
	}

	public function overflow(): int {
		return $this->discounted[Refusal::Overflow->value] ?? 0;
	}
}
