<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\User\UserIdentity;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;

/**
 * The lists that readers were shown, and what they did. Every write sets a value and none adds one, so a request that
 * is repeated counts once. Erasure and expiry use it while trials are off, too.
 */
class ExposureStore {

	/** Of one reader in one trial. */
	private const MOST_LISTS = 20;
	private const RETENTION = 90 * 86400;

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** @return bool Whether the list counts */
	public function add( Participant $reader, string $id, int $pageId ): bool {
		$db = $this->databases->getPrimaryDatabase();
		$earlier = $db->newSelectQueryBuilder()
			->select( 'fex_id' )
			->from( 'footpath_exposure' )
			->where( self::rowsOf( $reader ) )
			->caller( __METHOD__ )->fetchFieldValues();
		if ( count( $earlier ) >= self::MOST_LISTS ) {
			return in_array( $id, $earlier, true );
		}
		$db->newInsertQueryBuilder()
			->insertInto( 'footpath_exposure' )
			->ignore()
			->row( self::rowsOf( $reader ) + [
				'fex_id' => $id,
				'fex_arm' => $reader->arm,
				'fex_page' => $pageId,
				'fex_time' => time(),
				'fex_clicked' => 0,
				'fex_reply' => '',
			] )
			->caller( __METHOD__ )->execute();
		return true;
	}

	public function noteClick( int $trialId, string $id ): void {
		$this->update( [ 'fex_clicked' => 1 ], [ 'fex_trial' => $trialId, 'fex_id' => $id ] );
	}

	public function noteRelevance( int $trialId, string $id, bool $relevant ): void {
		$this->update( [ 'fex_relevant' => (int)$relevant ], [ 'fex_trial' => $trialId, 'fex_id' => $id ] );
	}

	/**
	 * @param int[] $points One for each statement
	 * @return bool False if the reader has been shown no list
	 */
	public function noteReply( Participant $reader, array $points ): bool {
		return $this->update( [ 'fex_reply' => implode( $points ) ], self::rowsOf( $reader ) );
	}

	/** @return array[] By id, as docs/protocol-trials.md gives them */
	public function after( int $trialId, string $id, int $limit ): array {
		$db = $this->databases->getPrimaryDatabase();
		$rows = $db->newSelectQueryBuilder()
			->select( '*' )
			->from( 'footpath_exposure' )
			->where( [ 'fex_trial' => $trialId, $db->expr( 'fex_id', '>', $id ) ] )
			->orderBy( 'fex_id' )
			->limit( $limit )
			->caller( __METHOD__ )->fetchResultSet();
		return array_map( static fn ( stdClass $row ) => [
			'id' => $row->fex_id,
			'reader' => $row->fex_reader,
			'arm' => (int)$row->fex_arm,
		] + self::conduct( $row ), iterator_to_array( $rows ) );
	}

	/** @return array[] For the member's export, and so without the arm */
	public function ofMember( UserIdentity $member ): array {
		$rows = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( '*' )
			->from( 'footpath_exposure' )
			->where( [ 'fex_reader' => Participant::keyOf( $member ) ] )
			->orderBy( 'fex_time' )
			->caller( __METHOD__ )->fetchResultSet();
		return array_map(
			static fn ( stdClass $row ) => [ 'trial' => (int)$row->fex_trial ] + self::conduct( $row ),
			iterator_to_array( $rows )
		);
	}

	/** @param int $pageId 0 for all pages */
	public function forget( UserIdentity $member, int $pageId = 0 ): void {
		$this->delete( [ 'fex_reader' => Participant::keyOf( $member ) ] + array_filter( [ 'fex_page' => $pageId ] ) );
	}

	public function removeTrial( Trial $trial ): void {
		$this->delete( [ 'fex_trial' => $trial->id ] );
	}

	public function expire(): void {
		$this->discard( 0, time() - self::RETENTION );
	}

	public function discard( int $start, int $end ): void {
		$db = $this->databases->getPrimaryDatabase();
		$this->delete( [ $db->expr( 'fex_time', '>=', $start ), $db->expr( 'fex_time', '<', $end ) ] );
	}

	private static function conduct( stdClass $row ): array {
		return [
			'page' => (int)$row->fex_page,
			'time' => (int)$row->fex_time,
			'clicked' => (bool)$row->fex_clicked,
			'relevant' => $row->fex_relevant === null ? null : (bool)$row->fex_relevant,
			'reply' => $row->fex_reply === '' ? [] : array_map( 'intval', str_split( $row->fex_reply ) ),
		];
	}

	private static function rowsOf( Participant $reader ): array {
		return [ 'fex_reader' => $reader->key, 'fex_trial' => $reader->trial->id ];
	}

	private function update( array $fields, array $conditions ): bool {
		$db = $this->databases->getPrimaryDatabase();
		$db->newUpdateQueryBuilder()
			->update( 'footpath_exposure' )
			->set( $fields )
			->where( $conditions )
			->caller( __METHOD__ )->execute();
		return (bool)$db->affectedRows();
	}

	private function delete( array $conditions ): void {
		$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_exposure' )
			->where( $conditions )
			->caller( __METHOD__ )->execute();
	}
}
