<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use ManualLogEntry;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\User\UserIdentity;
use Wikimedia\Rdbms\IConnectionProvider;

/** footpath_run, and the one log entry that stands for all of a run's pages. */
class Runs {

	public function __construct( private readonly IConnectionProvider $databases ) {
	}

	/** The source's unfinished run, or a new one. */
	public function open( string $source ): int {
		$db = $this->databases->getPrimaryDatabase();
		$run = (int)$db->newSelectQueryBuilder()
			->select( 'fru_id' )
			->from( 'footpath_run' )
			->where( [ 'fru_source' => $source, 'fru_finished' => 0 ] )
			->caller( __METHOD__ )->fetchField();
		if ( !$run ) {
			$db->newInsertQueryBuilder()
				->insertInto( 'footpath_run' )
				->row( [ 'fru_source' => $source, 'fru_started' => time() ] )
				->caller( __METHOD__ )->execute();
		}
		return $run ?: $db->insertId();
	}

	/** @return array<int,string> By run */
	public function sources(): array {
		$rows = $this->databases->getPrimaryDatabase()->newSelectQueryBuilder()
			->select( [ 'fru_id', 'fru_source' ] )
			->from( 'footpath_run' )
			->caller( __METHOD__ )->fetchResultSet();
		return array_column( iterator_to_array( $rows ), 'fru_source', 'fru_id' );
	}

	/** @return array[] With the pages and comments that each still has in the wiki, the newest first */
	public function describe( int ...$runs ): array {
		if ( !$runs ) {
			return [];
		}
		$db = $this->databases->getPrimaryDatabase();
		$comments = $db->conditional( [ 'page_id IS NOT NULL', 'fia_kind' => Entry::COMMENT ], '1', '0' );
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'fru_id', 'fru_source', 'fru_started', 'fru_finished' ] )
			->select( [ 'pages' => 'COUNT(DISTINCT page_id)', 'comments' => "SUM($comments)" ] )
			->from( 'footpath_run' )
			->leftJoin( 'footpath_imported', null, 'fia_run = fru_id' )
			->leftJoin( 'page', null, 'page_id = fia_page' )
			->where( [ 'fru_id' => $runs ] )
			->groupBy( [ 'fru_id', 'fru_source', 'fru_started', 'fru_finished' ] )
			->orderBy( 'fru_id', 'DESC' )
			->caller( __METHOD__ )->fetchResultSet();
		return array_map( static fn ( $row ) => [
			'run' => (int)$row->fru_id,
			'source' => $row->fru_source,
			'started' => (int)$row->fru_started,
			'finished' => (bool)$row->fru_finished,
			'pages' => (int)$row->pages,
			'comments' => (int)$row->comments,
		], iterator_to_array( $rows, false ) );
	}

	/** @return int The run, or 0 if it made nothing and so leaves no trace */
	public function finish( int $run, UserIdentity $bot ): int {
		[ $made ] = $this->describe( $run );
		if ( !$made['pages'] ) {
			$this->drop( $run );
			return 0;
		}
		$this->databases->getPrimaryDatabase()->newUpdateQueryBuilder()
			->update( 'footpath_run' )
			->set( [ 'fru_finished' => 1 ] )
			->where( [ 'fru_id' => $run ] )
			->caller( __METHOD__ )->execute();
		self::log( 'import', $bot, $made );
		return $run;
	}

	/** A run stays in the list for as long as any of its pages does. */
	public function undone( int $run, UserIdentity $bot ): void {
		foreach ( $this->describe( $run ) as $left ) {
			self::log( 'undo', $bot, $left );
			if ( !$left['pages'] ) {
				$this->drop( $run );
			}
		}
	}

	public static function log( string $action, UserIdentity $bot, array $run = [] ): void {
		$entry = new ManualLogEntry( 'footpath', $action );
		$entry->setPerformer( $bot );
		$entry->setTarget( SpecialPage::getTitleFor( 'FAQ' ) );
		$entry->setParameters( $run
			? [ '4:plain:source' => $run['source'], '5::run' => $run['run'], '6:number:pages' => $run['pages'] ]
			: [] );
		$entry->insert();
	}

	private function drop( int $run ): void {
		$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_run' )
			->where( [ 'fru_id' => $run ] )
			->caller( __METHOD__ )->execute();
	}
}
