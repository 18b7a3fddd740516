<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Block\HideUserUtils;
use MediaWiki\Extension\Footpath\Pseudonyms\Owners;
use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Page\PageRecord;
use MediaWiki\Page\PageStore;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;

/** Loads a discussion with one query for each level and a few more, however many contributions it has. */
class DiscussionLookup {

	public const MAX_DEPTH = 4;

	public function __construct(
		private readonly ContributionLookup $contributions,
		private readonly BodyLookup $bodies,
		private readonly Owners $owners,
		private readonly VisibilityFilter $filter,
		private readonly PageStore $pages,
		private readonly IConnectionProvider $databases,
		private readonly HideUserUtils $hiddenUsers
	) {
	}

	public function from( Authority $reader, Contribution $root ): Discussion {
		$shown = [ $root->id => $root ];
		$places = [];
		$continued = [];
		for ( $depth = 1, $level = [ $root->id ]; $level; $depth++ ) {
			$attached = $this->contributions->attachedTo( $reader, $level );
			$level = [];
			foreach ( $attached as $target => $responses ) {
				// One with several targets shows once, and a cycle ends.
				$new = array_diff_key( array_column( $responses, null, 'id' ), $shown );
				if ( $depth > self::MAX_DEPTH ) {
					$continued[$target] = count( $new );
					continue;
				}
				$places[$target] = Placement::under( $shown[$target], $new );
				$shown += $new;
				array_push( $level, ...array_keys( $new ) );
			}
		}
		$mentioned = $this->mentioned( $reader, $shown );
		$passages = [];
		foreach ( $shown as $one ) {
			// MediaWiki shows the root's own text.
			if ( $one !== $root ) {
				$passages[] = new Passage( $one->page );
			}
			if ( isset( $mentioned[$one->source] ) ) {
				$passages[] = new Passage( $mentioned[$one->source], $one->section );
			}
		}
		$authors = $this->authors( array_unique( array_filter( array_column( $shown, 'userId' ) ) ) );
		$bodies = $this->bodies->of( $passages );
		return new Discussion( $root, $shown, $places, $continued, $mentioned, $authors, $bodies );
	}

	/**
	 * @param Contribution[] $shown
	 * @return array<int,PageRecord>
	 */
	private function mentioned( Authority $reader, array $shown ): array {
		$pageIds = array_filter( [ ...array_column( $shown, 'source' ), ...array_column( $shown, 'restsOn' ) ] );
		return !$pageIds ? [] : array_filter(
			$this->pages->newSelectQueryBuilder()
				->wherePageIds( array_values( array_unique( $pageIds ) ) )
				->caller( __METHOD__ )->fetchPageRecordArray(),
			fn ( PageRecord $page ) => !$page->isRedirect()
				&& $this->filter->mayName( $reader, Title::newFromPageIdentity( $page ) )
		);
	}

	/**
	 * @param int[] $userIds
	 * @return array<int,string>
	 */
	private function authors( array $userIds ): array {
		if ( !$userIds ) {
			return [];
		}
		$publicIds = $this->owners->publicIds( $userIds );
		$db = $this->databases->getReplicaDatabase();
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'user_id', 'user_name' ] )
			->from( 'user' )
			->where( [ 'user_id' => array_values( $publicIds ), $this->hiddenUsers->getExpression( $db ) ] )
			->caller( __METHOD__ )->fetchResultSet();
		$names = array_column( iterator_to_array( $rows ), 'user_name', 'user_id' );
		return array_filter( array_map( static fn ( int $id ) => $names[$id] ?? null, $publicIds ), 'is_string' );
	}
}
