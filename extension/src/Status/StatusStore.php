<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use MediaWiki\Extension\Footpath\Sync\Checkpoint;
use MediaWiki\Extension\Footpath\Sync\Tenure;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** What the sidecar last told the wiki. */
class StatusStore {

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	public function noteContact(): void {
		$this->set( 'contact', (string)time() );
	}

	/** @return int 0 before the first */
	public function lastContact(): int {
		return (int)$this->get( 'contact' );
	}

	public function saveStatus( SidecarStatus $status ): void {
		$this->set( 'sidecar', $status->toJson() );
	}

	public function status(): SidecarStatus {
		$json = $this->get( 'sidecar' );
		return $json === false ? new SidecarStatus() : SidecarStatus::fromJson( $json );
	}

	public function saveHeadlines( Headlines $headlines ): void {
		$this->set( 'headlines', $headlines->toJson() );
	}

	public function headlines(): Headlines {
		$json = $this->get( 'headlines' );
		return $json === false ? new Headlines( 0, [] ) : Headlines::fromJson( $json );
	}

	public function noteTopic( int $id ): void {
		$this->set( 'topic', (string)max( $id, $this->lastTopic() ) );
	}

	/** @return int The highest id that a published topic ever had */
	public function lastTopic(): int {
		return (int)$this->get( 'topic' );
	}

	/** @param bool $latest A replica would make the wiki look as if it had been restored */
	public function tenure( bool $latest = false ): Tenure {
		$db = $latest ? $this->databases->getPrimaryDatabase() : $this->databases->getReplicaDatabase();
		$json = self::query( $db, 'tenure' )->fetchField();
		return $json === false ? new Tenure() : Tenure::fromJson( $json );
	}

	/** The row is made first, so that two first claims have one to wait for. */
	public function lockTenure(): Tenure {
		$db = $this->databases->getPrimaryDatabase();
		$db->newInsertQueryBuilder()
			->insertInto( 'footpath_status' )
			->row( [ 'fps_name' => 'tenure', 'fps_value' => ( new Tenure() )->toJson() ] )
			->onDuplicateKeyUpdate()
			->uniqueIndexFields( 'fps_name' )
			->set( [ 'fps_name' => 'tenure' ] )
			->caller( __METHOD__ )->execute();
		return Tenure::fromJson( self::query( $db, 'tenure' )->forUpdate()->fetchField() );
	}

	public function saveTenure( Tenure $tenure ): void {
		$this->set( 'tenure', $tenure->toJson() );
	}

	public function checkpointAt( int $mark ): Checkpoint {
		$highest = fn ( string $table, string $id ) => (int)$this->databases->getPrimaryDatabase()
			->newSelectQueryBuilder()->select( "MAX($id)" )->from( $table )->caller( self::class )->fetchField();
		return new Checkpoint(
			$mark,
			time(),
			$highest( 'user', 'user_id' ),
			$highest( 'page', 'page_id' ),
			$highest( 'revision', 'rev_id' )
		);
	}

	private function set( string $name, string $value ): void {
		$this->databases->getPrimaryDatabase()->newInsertQueryBuilder()
			->insertInto( 'footpath_status' )
			->row( [ 'fps_name' => $name, 'fps_value' => $value ] )
			->onDuplicateKeyUpdate()
			->uniqueIndexFields( 'fps_name' )
			->set( [ 'fps_value' => $value ] )
			->caller( __METHOD__ )->execute();
	}

	private function get( string $name ): string|false {
		return self::query( $this->databases->getReplicaDatabase(), $name )->fetchField();
	}

	private static function query( IReadableDatabase $db, string $name ): SelectQueryBuilder {
		return $db->newSelectQueryBuilder()
			->select( 'fps_value' )
			->from( 'footpath_status' )
			->where( [ 'fps_name' => $name ] )
			->caller( __METHOD__ );
	}
}
