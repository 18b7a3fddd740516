<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use MediaWiki\Extension\Footpath\Explore\Search;
use MediaWiki\Extension\Footpath\Explore\SearchScreen;
use MediaWiki\User\User;

/** All of a member's research, as data to keep. */
class Exporter {

	public function __construct( private readonly Library $library, private readonly SearchScreen $screen ) {
	}

	public function export( User $member ): array {
		$all = $this->library->of( $member )->all();
		$queries = array_map( static fn ( Research $research ) => $research->content->query, $all );
		return [ 'research' => array_map( self::describe( ... ), $all, $this->screen->passAll( $member, $queries ) ) ];
	}

	private static function describe( Research $research, Search $search ): array {
		$query = $search->query;
		$mark = static fn ( int $id ) => [ 'id' => $id, 'title' => $search->marks[$id]->name ];
		return [
			'id' => $research->id,
			'name' => $research->content->name,
			'audience' => $research->audience->label(),
			'updated' => wfTimestamp( TS_ISO_8601, $research->updated ),
			'forkedFrom' => $research->origin ?: null,
			'notes' => $research->content->notes,
			'bookmarks' => $research->content->bookmarks,
			'text' => $query->text,
			'relevant' => array_map( $mark, $query->relevant ),
			'notRelevant' => array_map( $mark, $query->notRelevant ),
			'weights' => $query->weights,
			'branch' => $query->branch,
			'removed' => $query->removed,
			'sense' => $query->sense,
		];
	}
}
