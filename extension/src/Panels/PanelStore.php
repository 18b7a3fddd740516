<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Extension\Footpath\JsonFields;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\RawSQLValue;

/** What the sidecar publishes of panels. */
class PanelStore {

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	public function state( int $pageId ): PanelState {
		$row = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( [ 'fpl_result', 'fpl_seen', 'fpl_awaited' ] )
			->from( 'footpath_panel' )
			->where( [ 'fpl_page' => $pageId ] )
			->caller( __METHOD__ )->fetchRow();
		return $row && $row->fpl_result !== null
			? new PanelState(
				Result::fromJson( JsonFields::fromJson( $row->fpl_result ) ),
				(int)$row->fpl_seen,
				(int)$row->fpl_awaited
			)
			: new PanelState();
	}

	/** A deleted page's panel waits for the page to be restored. */
	public function nextChanged( int $after ): ?object {
		$db = $this->databases->getPrimaryDatabase();
		return $db->newSelectQueryBuilder()
			->select( [ 'fpl_page', 'fpl_items', 'fpl_version', 'fpl_ledger' ] )
			->from( 'footpath_panel' )
			->join( 'page', null, 'page_id = fpl_page' )
			->where( [ 'fpl_changed' => 1, $db->expr( 'fpl_page', '>', $after ) ] )
			->orderBy( 'fpl_page' )
			->caller( __METHOD__ )->fetchRow() ?: null;
	}

	/**
	 * @param string $result JSON
	 * @param string $ledger For the sidecar to read again
	 * @return bool False if the sidecar has published this version, or a later one, before
	 */
	public function publish( int $pageId, int $version, string $result, string $ledger, int $awaited ): bool {
		$db = $this->databases->getPrimaryDatabase();
		$behind = $db->conditional( $db->expr( 'fpl_version', '>', $version ), '1', '0' );
		$db->newUpdateQueryBuilder()
			->update( 'footpath_panel' )
			->set( [ 'fpl_seen' => $version, 'fpl_changed' => new RawSQLValue( $behind ), 'fpl_awaited' => $awaited ]
				+ [ 'fpl_result' => $result, 'fpl_ledger' => $ledger ] )
			->where( [
				'fpl_page' => $pageId,
				$db->expr( 'fpl_seen', '<', $version ),
				$db->expr( 'fpl_version', '>=', $version ),
			] )
			->caller( __METHOD__ )->execute();
		return $db->affectedRows() > 0;
	}

	/**
	 * @param array<int,int> $percents By member
	 * @param bool $complete Whether the other members are left without one
	 */
	public function saveCompetences( int $pageId, array $percents, bool $complete ): void {
		$cases = implode( array_map(
			static fn ( int $member, int $percent ) => " WHEN $member THEN $percent", array_keys( $percents ), $percents
		) );
		$others = $complete ? 'NULL' : 'fba_competence';
		$competence = new RawSQLValue( $cases ? "CASE fba_user$cases ELSE $others END" : $others );
		$this->databases->getPrimaryDatabase()->newUpdateQueryBuilder()
			->update( 'footpath_ballot' )
			->set( [ 'fba_competence' => $competence ] )
			->where( [ 'fba_page' => $pageId ] )
			->caller( __METHOD__ )->execute();
	}
}
