<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use Wikimedia\Rdbms\IConnectionProvider;

/** The published topics and the editors' choices. There are few enough to read and replace them whole. */
class TopicStore {

	private const BATCH = 250;

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** @param bool $latest For what is cached or compared */
	public function tree( bool $latest = false ): Tree {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		$query = $db->newSelectQueryBuilder()->select( '*' )->caller( __METHOD__ );
		$topics = [];
		foreach ( ( clone $query )->from( 'footpath_topic' )->orderBy( 'fto_position' )->fetchResultSet() as $row ) {
			$topics[$row->fto_id] = new Topic(
				(int)$row->fto_id,
				(int)$row->fto_parent,
				$row->fto_name,
				(int)$row->fto_pages,
				(float)$row->fto_x,
				(float)$row->fto_y,
				json_decode( $row->fto_links, true ),
				(int)$row->fto_overview,
				(bool)$row->fto_unwritten
			);
		}
		$choices = [];
		foreach ( $query->from( 'footpath_topic_choice' )->fetchResultSet() as $row ) {
			$choices[$row->ftc_topic] = new Choice( $row->ftc_name, (bool)$row->ftc_hidden );
		}
		return new Tree( $topics, $choices );
	}

	/** @param Topic[] $topics */
	public function saveTopics( array $topics ): void {
		$this->replace( 'footpath_topic', array_map( static fn ( Topic $topic, int $position ) => [
			'fto_id' => $topic->id,
			'fto_parent' => $topic->parent,
			'fto_position' => $position,
			'fto_name' => $topic->name,
			'fto_pages' => $topic->pages,
			'fto_x' => $topic->x,
			'fto_y' => $topic->y,
			'fto_links' => json_encode( $topic->links ),
			'fto_overview' => $topic->overview,
			'fto_unwritten' => (int)$topic->unwritten,
		], $topics, array_keys( $topics ) ) );
	}

	/** @param array<int,Choice> $choices By topic */
	public function saveChoices( array $choices ): void {
		$this->replace( 'footpath_topic_choice', array_map( static fn ( Choice $choice, int $id ) => [
			'ftc_topic' => $id,
			'ftc_name' => $choice->name,
			'ftc_hidden' => (int)$choice->hidden,
		], $choices, array_keys( $choices ) ) );
	}

	/** @param array[] $rows */
	private function replace( string $table, array $rows ): void {
		$db = $this->databases->getPrimaryDatabase();
		$db->startAtomic( __METHOD__ );
		$db->newDeleteQueryBuilder()->deleteFrom( $table )->where( $db::ALL_ROWS )->caller( __METHOD__ )->execute();
		foreach ( array_chunk( $rows, self::BATCH ) as $batch ) {
			$db->newInsertQueryBuilder()->insertInto( $table )->rows( $batch )->caller( __METHOD__ )->execute();
		}
		$db->endAtomic( __METHOD__ );
	}
}
