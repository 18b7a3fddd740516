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
		$row = self::query( $db, [ 'fba_page' => $pageId, 'fba_user' => $member->getId() ] )->fetchRow();
		return $row ? Ballot::fromRow( $row ) : new Ballot();
	}

	/** @return array<int,Ballot> By member. For the sidecar alone. */
	public function all( int $pageId ): array {
		return $this->by( 'fba_user', [ 'fba_page' => $pageId ] );
	}

	/** @return array<int,Ballot> By page */
	public function ofMember( UserIdentity $member ): array {
		return $this->by( 'fba_page', [ 'fba_user' => $member->getId() ] );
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
		return self::query( $this->databases->getPrimaryDatabase(), [ 'fba_page' => $pageId ] )
			->clearFields()->select( 'fba_user' )->fetchRowCount() >= self::MAX_MEMBERS;
	}

	/** @param array<string,Item> $items As the page has them now */
	public function save( UserIdentity $member, int $pageId, array $items, Ballot $before, Ballot $ballot ): void {
		$db = $this->databases->getPrimaryDatabase();
		$panel = self::CHANGED + [ 'fpl_items' => self::outline( $items ) ];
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
		$kept = array_intersect_key( $before->versions, array_intersect_assoc( $ballot->answers, $before->answers ) );
		$db->newReplaceQueryBuilder()
			->replaceInto( 'footpath_ballot' )
			->uniqueIndexFields( [ 'fba_page', 'fba_user' ] )
			->row( [
				'fba_page' => $pageId,
				'fba_user' => $member->getId(),
				'fba_answers' => json_encode( $ballot->answers ),
				'fba_versions' => json_encode( $kept + array_map( static fn () => (int)$version, $ballot->answers ) ),
				'fba_version' => (int)$version,
				'fba_shown' => (int)$ballot->shown,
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
		$own = [ 'fba_user' => $member->getId() ] + ( $pageId === null ? [] : [ 'fba_page' => $pageId ] );
		if ( $this->changePanelsOf( $own ) ) {
			$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
				->deleteFrom( 'footpath_ballot' )->where( $own )->caller( __METHOD__ )->execute();
		}
	}

	/** Has the sidecar look again at the panels that a member has answered. */
	public function reconsider( UserIdentity $member ): void {
		$this->changePanelsOf( [ 'fba_user' => $member->getId() ] );
	}

	/** @param array<string,Item> $items As the page has them now */
	public function follow( int $pageId, array $items ): void {
		$outline = self::outline( $items );
		$differs = $this->databases->getPrimaryDatabase()->expr( 'fpl_items', '!=', $outline );
		$this->change( [ 'fpl_page' => $pageId, $differs ], [ 'fpl_items' => $outline ] );
	}

	public function onFootpathMemberErased( UserIdentity $member ): void {
		$this->withdraw( $member, null );
	}

	/** @return bool Whether there are such ballots */
	private function changePanelsOf( array $ballots ): bool {
		$pageIds = $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( 'fba_page' )->from( 'footpath_ballot' )->where( $ballots )
			->caller( __METHOD__ )->fetchFieldValues();
		if ( $pageIds ) {
			$this->change( [ 'fpl_page' => $pageIds ] );
		}
		return (bool)$pageIds;
	}

	private function change( array $panels, array $fields = [] ): void {
		$this->databases->getPrimaryDatabase()->newUpdateQueryBuilder()
			->update( 'footpath_panel' )
			->set( $fields + self::CHANGED + [ 'fpl_version' => new RawSQLValue( 'fpl_version + 1' ) ] )
			->where( $panels )
			->caller( __METHOD__ )->execute();
	}

	/** @param array<string,Item> $items */
	private static function outline( array $items ): string {
		return json_encode( array_map(
			static fn ( Item $item ) =>
				[ 'key' => $item->key, 'kind' => $item->kind->value, 'options' => array_keys( $item->options ) ],
			array_values( $items )
		) );
	}

	private static function query( IReadableDatabase $db, array $conditions ): SelectQueryBuilder {
		return $db->newSelectQueryBuilder()
			->select( [ 'fba_page', 'fba_user', 'fba_answers', 'fba_shown', 'fba_competence' ] )
			->select( [ 'fba_version', 'fba_versions' ] )
			->from( 'footpath_ballot' )
			->where( $conditions )
			->caller( __METHOD__ );
	}

	/** @return array<int,Ballot> */
	private function by( string $field, array $conditions ): array {
		$rows = self::query( $this->databases->getPrimaryDatabase(), $conditions )->fetchResultSet();
		return array_map( Ballot::fromRow( ... ), array_column( iterator_to_array( $rows ), null, $field ) );
	}
}
