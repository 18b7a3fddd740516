<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Status\StatusStore;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** Gives the wiki to a sidecar, and tells it whether the wiki has lost anything that its store has seen. */
class ApiClaim extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly StatusStore $statuses,
		private readonly IConnectionProvider $databases
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		[ 'name' => $name, 'last' => $last, 'drained' => $drained ] = $parameters;
		if ( $name === '' ) {
			$this->dieWithError( [ 'apierror-missingparam', 'name' ] );
		}
		$tenure = $this->statuses->lockTenure();
		if ( $parameters['takeover'] ) {
			$this->statuses->saveTenure( $tenure->passedTo( $name ) );
			return [ 'mark' => $tenure->checkpoint->mark ];
		}
		$this->requireServed( $tenure, $name );
		$founded = $this->founded();
		if ( $founded && $parameters['founded'] && $founded !== $parameters['founded'] ) {
			$this->dieWithError( 'apierror-footpath-otherwiki' );
		}
		$claimed = $tenure->claimedBy( $name, $last );
		$this->statuses->saveTenure( $claimed );
		if ( $last > $tenure->checkpoint->mark ) {
			$this->settleMail( $drained );
		}
		$parting = $claimed->partingFrom( $last );
		return [
			'mark' => $claimed->checkpoint->mark,
			'founded' => $founded,
			'parting' => $parting ? (array)$parting + [ 'oldRevision' => $this->revisionAt( $drained ) ] : null,
		];
	}

	/** When the first account was made, which no restore changes. */
	private function founded(): int {
		return (int)wfTimestampOrNull( TS_UNIX, $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( 'user_registration' )
			->from( 'user' )
			->orderBy( 'user_id' )
			->caller( __METHOD__ )->fetchField() ?: null );
	}

	/** Mail that waited in the backup was sent before the backup was put back. */
	private function settleMail( int $time ): void {
		$db = $this->databases->getPrimaryDatabase();
		$db->newUpdateQueryBuilder()
			->update( 'footpath_notice' )
			->set( [ 'fpn_due' => null ] )
			->where( $db->expr( 'fpn_due', '<=', $time ) )
			->caller( __METHOD__ )->execute();
	}

	private function revisionAt( int $time ): int {
		$db = $this->databases->getPrimaryDatabase();
		return !$time ? 0 : (int)$db->newSelectQueryBuilder()
			->select( 'rev_id' )
			->from( 'revision' )
			->where( $db->expr( 'rev_timestamp', '<=', $db->timestamp( $time ) ) )
			->orderBy( [ 'rev_timestamp', 'rev_id' ], SelectQueryBuilder::SORT_DESC )
			->caller( __METHOD__ )->fetchField();
	}

	protected function parameters(): array {
		return [
			'name' => self::SIDECAR,
			'takeover' => self::integer( 0, 1, 0 ),
			'last' => self::integer( 0, self::HIGHEST_MARK, 0 ),
			'drained' => self::integer( 0, 0xFFFFFFFF, 0 ),
			'founded' => self::integer( 0, 0xFFFFFFFF, 0 ),
		];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
