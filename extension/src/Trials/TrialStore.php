<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Extension\Footpath\Schema\Tables;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;
use Wikimedia\Rdbms\SelectQueryBuilder;

/** The trials themselves. */
class TrialStore {

	/** Twelve weeks, so that a trial ends before its first evidence must be dropped. */
	private const LONGEST = 84 * 86400;
	private const LISTED = 100;

	public function __construct( private readonly IConnectionProvider $databases, private readonly Tables $tables ) {
	}

	/** @return array<string,Trial> By kind */
	public function running(): array {
		$running = [];
		foreach ( $this->tables->exist() ? $this->open( $this->databases->getReplicaDatabase() ) : [] as $trial ) {
			if ( $trial->isRunning() ) {
				$running[$trial->kind->value] = $trial;
			}
		}
		return $running;
	}

	/** @return array<int,Trial> Those without a final result */
	public function unsettled(): array {
		return $this->open( $this->databases->getPrimaryDatabase() );
	}

	/** @return array<int,Trial> The latest first */
	public function latest(): array {
		return $this->read( $this->databases->getReplicaDatabase(), [] );
	}

	/**
	 * @param string[] $statements
	 * @return int Its id, or 0 if there is one of the kind already
	 */
	public function start( Kind $kind, int $planned, array $statements ): int {
		$db = $this->databases->getPrimaryDatabase();
		$db->newInsertQueryBuilder()
			->insertInto( 'footpath_trial' )
			->ignore()
			->row( [
				'ftr_kind' => $kind->value,
				'ftr_open' => $kind->value,
				'ftr_state' => 'running',
				'ftr_started' => time(),
				'ftr_ended' => time() + self::LONGEST,
				'ftr_planned' => $planned,
				'ftr_statements' => json_encode( $statements, JSON_THROW_ON_ERROR ),
				'ftr_result' => '',
			] )
			->caller( __METHOD__ )->execute();
		return $db->affectedRows() ? $db->insertId() : 0;
	}

	/** @return bool False if it had ended already */
	public function stop( Trial $trial ): bool {
		$stopped = [ 'ftr_state' => 'stopped', 'ftr_ended' => time() ];
		return $this->update( $trial, $stopped, [ 'ftr_state' => 'running' ] );
	}

	/** @param string $json What `$result` was read from */
	public function saveResult( Trial $trial, Result $result, string $json ): void {
		$ending = [ 'ftr_open' => null, 'ftr_state' => $result->state, 'ftr_ended' => $result->ended ];
		$fields = [ 'ftr_result' => $json ] + ( $result->isFinal() ? $ending : [] );
		$this->update( $trial, $fields, [ 'ftr_open' => $trial->kind->value ] );
	}

	private function update( Trial $trial, array $fields, array $conditions ): bool {
		$db = $this->databases->getPrimaryDatabase();
		$db->newUpdateQueryBuilder()
			->update( 'footpath_trial' )
			->set( $fields )
			->where( [ 'ftr_id' => $trial->id ] + $conditions )
			->caller( __METHOD__ )->execute();
		return (bool)$db->affectedRows();
	}

	/** @return array<int,Trial> */
	private function open( IReadableDatabase $db ): array {
		return $this->read( $db, [ 'ftr_open' => array_column( Kind::cases(), 'value' ) ] );
	}

	/** @return array<int,Trial> */
	private function read( IReadableDatabase $db, array $conditions ): array {
		$rows = $db->newSelectQueryBuilder()
			->select( '*' )
			->from( 'footpath_trial' )
			->where( $conditions )
			->orderBy( 'ftr_id', SelectQueryBuilder::SORT_DESC )
			->limit( self::LISTED )
			->caller( __METHOD__ )->fetchResultSet();
		$trials = [];
		foreach ( $rows as $row ) {
			$trials[$row->ftr_id] = new Trial( $row );
		}
		return $trials;
	}
}
