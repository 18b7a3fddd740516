<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Setup;

use MessageLocalizer;

/** One reason why the FAQ stays off. */
class Clash {

	/** @param string $reason The end of a message's key `footpath-clash-…` */
	public function __construct( private readonly string $reason, private readonly string $subject ) {
	}

	/** As plain text. */
	public function describe( MessageLocalizer $words ): string {
		return $words->msg( "footpath-clash-$this->reason" )->plaintextParams( $this->subject )->text();
	}
}
