<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Extension\Footpath\JsonFields;

/** The recipient's contribution has come to rest on a disputed one. */
class Shaken implements News {

	private function __construct( public readonly int $page, public readonly int $restsOn ) {
	}

	public static function fromJson( JsonFields $fields ): self {
		return new self( $fields->pageId( 'page' ), $fields->pageId( 'restsOn' ) );
	}

	public function pageIds(): array {
		return [ $this->page, $this->restsOn ];
	}

	public function revisionIds(): array {
		return [];
	}

	public function letter( Recipient $recipient, int $minReaders ): ?Letter {
		$own = $recipient->title( $this->page );
		$support = $recipient->title( $this->restsOn );
		return $own && $support ? new Letter(
			$recipient->sentence( 'footpath-shaken-headline', $own ),
			$recipient->sentence( 'footpath-shaken-opening', $own, $support ),
			[],
			[ $recipient->sentence( 'footpath-response-gist', $support ) ],
			$recipient->sentence( 'footpath-shaken-action' ),
			$support
		) : null;
	}
}
