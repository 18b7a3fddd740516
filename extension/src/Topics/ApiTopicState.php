<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Status\StatusStore;
use MediaWiki\Extension\Footpath\Sync\ApiSync;
use MediaWiki\Extension\Footpath\Visibility\EveryReader;

class ApiTopicState extends ApiSync {

	/** Or anyone who can edit could use up the ids by choosing about the highest. */
	private const MAX_RESERVED = 1_000_000;

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly TopicStore $topics,
		private readonly MemberStore $members,
		private readonly PageLookup $pages,
		private readonly EveryReader $everyReader,
		private readonly StatusStore $status
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$tree = $this->topics->tree( latest: true );
		$overviews = $this->pages->chosenOverviews( array_keys( $tree->topics ), $this->everyReader->authority() );
		$chosen = array_keys( $tree->choices + $overviews );
		sort( $chosen );
		$found = $this->members->mainTopicsAfter( $parameters['after'], $parameters['limit'] + 1 );
		$members = array_slice( $found, 0, $parameters['limit'], true );
		return [
			'topics' => array_map(
				static fn ( Topic $one ) => [ 'id' => $one->id, 'parent' => $one->parent, 'name' => $one->name ],
				array_values( $tree->topics )
			),
			'lastId' => max( [
				$this->status->lastTopic(),
				...array_filter( $chosen, static fn ( int $id ) => $id <= self::MAX_RESERVED ),
			] ),
			'choices' => array_map( static fn ( int $id ) => [
				'id' => $id,
				'name' => $tree->choice( $id )->name,
				'hidden' => $tree->choice( $id )->hidden,
				'page' => isset( $overviews[$id] ) ? $overviews[$id]->title->getId() : 0,
			], $chosen ),
			'members' => array_map(
				static fn ( int $page, int $topic ) => [ 'page' => $page, 'topic' => $topic ],
				array_keys( $members ),
				$members
			),
			'next' => count( $found ) > count( $members ) ? array_key_last( $members ) ?? $parameters['after'] : null,
		];
	}

	protected function parameters(): array {
		return [ 'after' => self::integer( 0, null, 0 ), 'limit' => self::integer( 0, 5000, 500 ) ];
	}
}
