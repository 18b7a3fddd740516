<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use Wikimedia\Rdbms\IConnectionProvider;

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
		return $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( 'fps_value' )
			->from( 'footpath_status' )
			->where( [ 'fps_name' => $name ] )
			->caller( __METHOD__ )->fetchField();
	}
}
