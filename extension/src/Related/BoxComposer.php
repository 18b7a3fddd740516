<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Permissions\Authority;

/** Decides what one reader sees of a page's list, for the box, the sidebar and the API alike. */
class BoxComposer {

	public const MAX_LENGTH = 12;

	public function __construct(
		private readonly Settings $settings,
		private readonly VisibilityFilter $filter,
		private readonly ChoiceResolver $resolver
	) {
	}

	/** @return Entry[] Pins first */
	public function compose(
		Authority $reader,
		int $pageId,
		PublishedList $list,
		Choices $choices,
		int $length
	): array {
		if ( $choices->boxOff ) {
			return [];
		}
		$chosen = $choices->isEmpty() ? [] : $this->resolver->resolve( [ ...$choices->pins, ...$choices->vetoes ] );
		if ( $this->settings->coversNamespace( NS_USER ) ) {
			$this->prefetch( $list->entries );
		}
		$this->prefetch( $chosen );
		$barred = [ $pageId => true ];
		foreach ( array_intersect_key( $chosen, array_flip( $choices->vetoes ) ) as $vetoed ) {
			$barred[$vetoed->pageId] = true;
		}
		$pinned = [];
		foreach ( $choices->pins as $title ) {
			$pin = $chosen[$title] ?? null;
			if ( $pin && !isset( $barred[$pin->pageId] ) && $this->filter->mayOffer( $reader, $pin->title() ) ) {
				$pinned[] = $pin;
				$barred[$pin->pageId] = true;
			}
		}
		$pinned = array_slice( $pinned, 0, $length );
		return [ ...$pinned, ...$this->automatic( $reader, $list, $barred, $length - count( $pinned ) ) ];
	}

	/** @param Entry[] $entries */
	private function prefetch( array $entries ): void {
		$this->filter->prefetch( array_map( static fn ( Entry $entry ) => $entry->title(), $entries ) );
	}

	/**
	 * @param array<int,true> $barred
	 * @return Entry[] In the list's order, at least half of them unlinked
	 */
	private function automatic( Authority $reader, PublishedList $list, array $barred, int $places ): array {
		$shown = [];
		$linked = [];
		foreach ( $list->entries as $entry ) {
			if ( count( $shown ) === $places ) {
				break;
			}
			if (
				isset( $barred[$entry->pageId] ) ||
				( $entry->linked && count( $linked ) === intdiv( $places, 2 ) ) ||
				!$this->settings->coversNamespace( $entry->title()->getNamespace() ) ||
				!$this->filter->mayOffer( $reader, $entry->title() )
			) {
				continue;
			}
			$barred[$entry->pageId] = true;
			$shown[$entry->pageId] = $entry;
			if ( $entry->linked ) {
				$linked[] = $entry->pageId;
			}
		}
		while ( 2 * count( $linked ) > count( $shown ) ) {
			unset( $shown[array_pop( $linked )] );
		}
		return array_values( $shown );
	}
}
