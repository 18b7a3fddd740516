<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

/** All topics, under the editors' choices. */
class Tree {

	/** @var array<int,array<int,Topic>> Those that are shown, by parent and id */
	private array $children = [];

	/**
	 * @param array<int,Topic> $topics By id, in the published order, hidden ones too
	 * @param array<int,Choice> $choices By id, also of topics that are no more
	 */
	public function __construct( public readonly array $topics, public readonly array $choices ) {
		foreach ( $topics as $id => $topic ) {
			if ( !$this->choice( $id )->hidden && !$this->choice( $topic->parent )->hidden ) {
				$this->children[$topic->parent][$id] = $topic;
			}
		}
	}

	public function shown( int $id ): ?Topic {
		return isset( $this->topics[$id] ) ? $this->children[$this->topics[$id]->parent][$id] ?? null : null;
	}

	public function choice( int $id ): Choice {
		return $this->choices[$id] ?? new Choice();
	}

	public function name( Topic $topic ): string {
		$chosen = $this->choice( $topic->id )->name;
		return $chosen === '' ? $topic->name : $chosen;
	}

	/** @return array<int,Topic> Those shown below the topic, or on the upper level for 0 */
	public function below( int $id ): array {
		return $this->children[$id] ?? [];
	}

	/** @return int[] The lower topics whose pages it holds */
	public function leaves( Topic $topic ): array {
		return $topic->parent ? [ $topic->id ] : array_keys( $this->below( $topic->id ) );
	}

	/** @return array<int,Topic> Those shown, the closest first */
	public function neighbours( Topic $topic ): array {
		$ids = array_diff( array_keys( $topic->links ), [ $topic->id ] );
		return array_column( array_filter( array_map( $this->shown( ... ), $ids ) ), null, 'id' );
	}

	/** @return array<int,Topic> Those that editors hid by their own id */
	public function hidden(): array {
		return array_filter( $this->topics, fn ( Topic $topic ) => $this->choice( $topic->id )->hidden );
	}
}
