<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Recording\SourceHasher;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Footpath\Visibility\EveryReader;
use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Language\Language;
use SearchEngineFactory;
use StatusValue;

/** Notes a search for which the wiki has no question. */
class MissedSearchRecorder {

	private const MIN_LENGTH = 3;
	private const MAX_BYTES = 200;
	private const HITS = 5;

	public function __construct(
		private readonly Settings $settings,
		private readonly MissedSearchStore $searches,
		private readonly SourceHasher $sources,
		private readonly SearchEngineFactory $engines,
		private readonly VisibilityFilter $filter,
		private readonly EveryReader $everyReader,
		private readonly Language $language,
		private readonly string $wikiSecret
	) {
	}

	/** @param int $member A named account's id, or 0 */
	public function record( string $search, int $member, string $address ): void {
		$text = $this->normalised( $search );
		if ( mb_strlen( $text ) < self::MIN_LENGTH || strlen( $text ) > self::MAX_BYTES ) {
			return;
		}
		if ( $this->findsQuestion( $text ) ) {
			$this->searches->remove( $text );
			return;
		}
		// The text is part of the hash, so a reader's marks on two searches have nothing in common.
		$reader = $member ? "member $member" : 'source ' . $this->sources->hash( $address );
		$hash = hash_hmac( 'sha256', "$reader\n$text", $this->wikiSecret );
		$this->searches->add( $text, hexdec( substr( $hash, 0, 7 ) ) % MissedSearchStore::MARKS );
	}

	private function normalised( string $search ): string {
		$words = (string)preg_replace( '/[\s\p{Z}\p{Cc}"“”„«»_]+/u', ' ', $this->language->lc( $search ) );
		return (string)preg_replace( '/^[ ~¿¡]+|[ ?？؟!.。,;]+$/u', '', $words );
	}

	/** A hidden question must not give itself away by keeping a search off the list. */
	private function findsQuestion( string $text ): bool {
		$engine = $this->engines->create();
		$engine->setNamespaces( [ $this->settings->questionNamespace ] );
		$engine->setLimitOffset( self::HITS );
		foreach ( [ $engine->searchTitle( ... ), $engine->searchText( ... ) ] as $search ) {
			$hits = $search( $text );
			foreach ( ( $hits instanceof StatusValue ? $hits->getValue() : $hits ) ?? [] as $hit ) {
				$title = $hit->getTitle();
				if ( $title?->getNamespace() === $this->settings->questionNamespace
					&& $this->filter->mayName( $this->everyReader->authority(), $title )
				) {
					return true;
				}
			}
		}
		return false;
	}
}
