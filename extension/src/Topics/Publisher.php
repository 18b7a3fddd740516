<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Extension\Footpath\Related\BoxPurger;
use MediaWiki\Extension\Footpath\Related\HolderRefresher;
use MediaWiki\Extension\Footpath\Related\PageListener;

/** Makes each change to the topics, and refreshes only the boxes and the placed lists that it alters. */
class Publisher implements PageListener {

	/** Followed by a topic's id, the property of the pages that hold its list. */
	public const HOLDER = 'footpath-topic-';

	public function __construct(
		private readonly TopicStore $topics,
		private readonly MemberStore $members,
		private readonly BoxPurger $purger,
		private readonly HolderRefresher $refresher
	) {
	}

	/** @param Topic[] $topics */
	public function replaceTopics( array $topics ): void {
		$this->around( fn () => $this->topics->saveTopics( $topics ) );
	}

	/** @param array<int,Choice> $choices */
	public function replaceChoices( array $choices ): void {
		$this->around( fn () => $this->topics->saveChoices( $choices ) );
	}

	/** @param array<int,?Membership> $members By page. Null takes it out of all topics. */
	public function replaceMembers( array $members ): void {
		$held = $this->members->held( array_keys( $members ) );
		$changed = [];
		$relinked = [];
		$relisted = [];
		foreach ( $members as $pageId => $new ) {
			$old = $held[$pageId] ?? null;
			if ( $new != $old ) {
				$changed[$pageId] = $new;
				array_push( $relisted, ...$old->topics ?? [], ...$new->topics ?? [] );
			}
			if ( ( $new->topics[0] ?? 0 ) !== ( $old->topics[0] ?? 0 ) ) {
				$relinked[] = $pageId;
			}
		}
		$this->members->save( $changed );
		$this->purger->refresh( $relinked );
		$this->refreshListsHolding( $relisted );
	}

	/** @inheritDoc */
	public function pagesChanged( array $pageIds ): void {
		$this->refreshListsHolding( array_merge( ...array_column( $this->members->held( $pageIds ), 'topics' ) ) );
	}

	private function around( callable $change ): void {
		$before = $this->topics->tree( latest: true );
		$change();
		$after = $this->topics->tree( latest: true );
		$renamed = [];
		$relisted = [];
		foreach ( array_keys( $before->topics + $after->topics ) as $id ) {
			[ $old, $new ] = [ $before->shown( $id ), $after->shown( $id ) ];
			if ( ( $old ? $before->name( $old ) : null ) !== ( $new ? $after->name( $new ) : null ) ) {
				$renamed[] = $id;
			}
			if ( $old?->parent !== $new?->parent ) {
				array_push( $relisted, $old->parent ?? 0, $new->parent ?? 0 );
			}
		}
		$this->purger->refresh( $this->members->pagesMainlyIn( $renamed ) );
		$this->refreshLists( [ ...$renamed, ...$relisted ] );
	}

	/** @param int[] $lowerIds */
	private function refreshListsHolding( array $lowerIds ): void {
		if ( $lowerIds ) {
			$lower = array_intersect_key( $this->topics->tree( latest: true )->topics, array_flip( $lowerIds ) );
			$this->refreshLists( [ ...array_keys( $lower ), ...array_column( $lower, 'parent' ) ] );
		}
	}

	/** @param int[] $topicIds */
	private function refreshLists( array $topicIds ): void {
		$this->refresher->refresh(
			array_map( static fn ( int $id ) => self::HOLDER . $id, array_unique( array_filter( $topicIds ) ) )
		);
	}
}
