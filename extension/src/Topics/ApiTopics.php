<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Status\StatusStore;
use MediaWiki\Extension\Footpath\Sync\ApiSync;
use UnexpectedValueException;

class ApiTopics extends ApiSync {

	private const MAX_ITEMS = 1000;

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly Publisher $publisher,
		private readonly ChoicePage $choices,
		private readonly StatusStore $status
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$list = static fn ( string $name ) => self::optionalList( $parameters, $name );
		[ $topics, $members, $gone ] = $this->validated( static fn () => [
			self::topics( $list( 'topics' )->objects( 'topics', self::MAX_ITEMS ) ),
			array_map( Membership::fromJson( ... ), $list( 'members' )->objects( 'members', self::MAX_ITEMS ) ),
			$list( 'gone' )->pageIds( 'gone', self::MAX_ITEMS ),
		] );
		if ( $parameters['topics'] !== '' ) {
			// The page may have been edited while the feature was off.
			$this->choices->apply();
			$this->publisher->replaceTopics( $topics );
			$this->status->noteTopic( max( [ 0, ...array_column( $topics, 'id' ) ] ) );
		}
		$this->publisher->replaceMembers( array_column( $members, null, 'pageId' ) + array_fill_keys( $gone, null ) );
		return [ 'topics' => count( $topics ), 'members' => count( $members ) ];
	}

	/**
	 * @param JsonFields[] $objects
	 * @return Topic[]
	 */
	private static function topics( array $objects ): array {
		$topics = array_map( Topic::fromJson( ... ), $objects );
		$parents = [];
		foreach ( $topics as $topic ) {
			if ( isset( $parents[$topic->id] ) || ( $topic->parent && ( $parents[$topic->parent] ?? null ) !== 0 ) ) {
				throw new UnexpectedValueException( 'each of topics must come once, after its upper topic' );
			}
			$parents[$topic->id] = $topic->parent;
		}
		return $topics;
	}

	protected function parameters(): array {
		return [ 'topics' => self::JSON, 'members' => self::JSON, 'gone' => self::JSON ];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
