<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Extension\Footpath\Interests\Hook\FootpathMemberErasedHook;
use MediaWiki\User\UserIdentity;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;
use Wikimedia\Rdbms\RawSQLValue;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Members' answers. They go with a member's history, even while panels are off. */
class BallotStore implements FootpathMemberErasedHook {

	public const MAX_MEMBERS = 2000;
	private const CHANGED = [ 'fpl_changed' => 1 ];

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	public function of( UserIdentity $member, int $pageId, bool $latest = false ): Ballot {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		$row = self::query( $db, $pageId )->andWhere( [ 'fba_user' => $member->getId() ] )->fetchRow();
		return $row ? Ballot::fromRow( $row ) : new Ballot();
	}

	/** @return array<int,Ballot> By member. For the sidecar alone. */
	public function all( int $pageId ): array {
		$rows = iterator_to_array( self::query( $this->databases->getPrimaryDatabase(), $pageId )->fetchResultSet() );
		return array_map( Ballot::fromRow( ... ), array_column( $rows, null, 'fba_user' ) );
	}

	/** @return array<int,int> The highest competences of those who show theirs, by member */
	public function shown( int $pageId, int $limit ): array {
		$rows = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( [ 'fba_user', 'fba_competence' ] )
			->from( 'footpath_ballot' )
			->where( [ 'fba_page' => $pageId, 'fba_shown' => 1, 'fba_competence IS NOT NULL' ] )
			->orderBy( 'fba_competence', SelectQueryBuilder::SORT_DESC )
			->limit( $limit )
			->caller( __METHOD__ )->fetchResultSet();
		return array_map( 'intval', array_column( iterator_to_array( $rows ), 'fba_competence', 'fba_user' ) );
	}

	public function isFull( int $pageId ): bool {
		return self::query( $this->databases->getPrimaryDatabase(), $pageId )->clearFields()->select( 'fba_user' )
			->fetchRowCount() >= self::MAX_MEMBERS;
	}

	/**
	 * @param array<string,Item> $items As the page has them now
	 * @param array<string,string> $answers
	 */
	public function save( UserIdentity $member, int $pageId, array $items, array $answers, bool $shown ): void {
		$db = $this->databases->getPrimaryDatabase();
		$panel = self::CHANGED + [ 'fpl_items' => json_encode( array_map(
			static fn ( Item $item ) =>
				[ 'key' => $item->key, 'kind' => $item->kind->value, 'options' => array_keys( $item->options ) ],
			array_values( $items )
		) ) ];
		// The panel's row is locked first, so that versions are committed in their order.
		$db->newInsertQueryBuilder()
			->insertInto( 'footpath_panel' )
			->row( $panel + [ 'fpl_page' => $pageId, 'fpl_version' => 1 ] )
			->onDuplicateKeyUpdate()->uniqueIndexFields( 'fpl_page' )
			->set( $panel + [ 'fpl_version' => new RawSQLValue( 'fpl_version + 1' ) ] )
			->caller( __METHOD__ )->execute();
		$version = $db->newSelectQueryBuilder()
			->select( 'fpl_version' )->from( 'footpath_panel' )->where( [ 'fpl_page' => $pageId ] )->forUpdate()
			->caller( __METHOD__ )->fetchField();
		$db->newReplaceQueryBuilder()
			->replaceInto( 'footpath_ballot' )
			->uniqueIndexFields( [ 'fba_page', 'fba_user' ] )
			->row( [
				'fba_page' => $pageId,
				'fba_user' => $member->getId(),
				'fba_answers' => json_encode( $answers ),
				'fba_version' => (int)$version,
				'fba_shown' => (int)$shown,
			] )
			->caller( __METHOD__ )->execute();
	}

	public function show( UserIdentity $member, int $pageId, bool $shown ): void {
		$this->databases->getPrimaryDatabase()->newUpdateQueryBuilder()
			->update( 'footpath_ballot' )
			->set( [ 'fba_shown' => (int)$shown ] )
			->where( [ 'fba_page' => $pageId, 'fba_user' => $member->getId() ] )
			->caller( __METHOD__ )->execute();
	}

	/** @param ?int $pageId Null for all panels */
	public function withdraw( UserIdentity $member, ?int $pageId ): void {
		$db = $this->databases->getPrimaryDatabase();
		$own = [ 'fba_user' => $member->getId() ] + ( $pageId === null ? [] : [ 'fba_page' => $pageId ] );
		$pageIds = $db->newSelectQueryBuilder()
			->select( 'fba_page' )->from( 'footpath_ballot' )->where( $own )
			->caller( __METHOD__ )->fetchFieldValues();
		if ( !$pageIds ) {
			return;
		}
		$db->newUpdateQueryBuilder()
			->update( 'footpath_panel' )
			->set( self::CHANGED + [ 'fpl_version' => new RawSQLValue( 'fpl_version + 1' ) ] )
			->where( [ 'fpl_page' => $pageIds ] )
			->caller( __METHOD__ )->execute();
		$db->newDeleteQueryBuilder()->deleteFrom( 'footpath_ballot' )->where( $own )->caller( __METHOD__ )->execute();
	}

	public function onFootpathMemberErased( UserIdentity $member ): void {
		$this->withdraw( $member, null );
	}

	private static function query( IReadableDatabase $db, int $pageId ): SelectQueryBuilder {
		return $db->newSelectQueryBuilder()
			->select( [ 'fba_user', 'fba_answers', 'fba_shown', 'fba_competence', 'fba_version' ] )
			->from( 'footpath_ballot' )
			->where( [ 'fba_page' => $pageId ] )
			->caller( __METHOD__ );
	}
}
