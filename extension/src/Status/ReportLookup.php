<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Recording\RefusalTally;
use MediaWiki\Extension\Footpath\Service\QueryService;
use MediaWiki\Extension\Footpath\Settings;
use Wikimedia\Rdbms\IConnectionProvider;

class ReportLookup {

	private const SAMPLE = 2000;

	public function __construct(
		private readonly Settings $settings,
		private readonly IConnectionProvider $databases,
		private readonly StatusStore $statuses,
		private readonly Outbox $outbox,
		private readonly RefusalTally $tally,
		private readonly QueryService $service
	) {
	}

	public function report(): Report {
		$sidecar = $this->statuses->status();
		$discounted = $this->tally->overLastDays( $sidecar->days );
		foreach ( $sidecar->discounted as $reason => $views ) {
			$discounted[$reason] = ( $discounted[$reason] ?? 0 ) + $views;
		}
		arsort( $discounted );
		return new Report(
			$this->statuses->lastContact(),
			$this->outbox->backlog(),
			$this->coverage(),
			array_filter( $discounted ),
			$sidecar,
			$this->service->answers(),
			$this->statuses->headlines(),
			$this->statuses->tenure()
		);
	}

	/** MediaWiki gives each page a random number below 1, so the pages with the lowest are a fair sample. */
	private function coverage(): Coverage {
		$rows = $this->settings->namespaces ? iterator_to_array( $this->databases->getReplicaDatabase()
			->newSelectQueryBuilder()
			->select( [ 'page_random', 'fpe_page' ] )
			->from( 'page' )
			->useIndex( 'page_random' )
			->leftJoin( 'footpath_entry', null, [ 'fpe_page = page_id', 'fpe_rank' => 0 ] )
			->where( [ 'page_namespace' => $this->settings->namespaces, 'page_is_redirect' => 0 ] )
			->orderBy( 'page_random' )
			->limit( self::SAMPLE + 1 )
			->caller( __METHOD__ )->fetchResultSet(), false ) : [];
		$share = count( $rows ) > self::SAMPLE ? (float)array_pop( $rows )->page_random : 0;
		$covered = count( array_filter( array_column( $rows, 'fpe_page' ) ) );
		return $share
			? new Coverage( (int)round( count( $rows ) / $share, -2 ), (int)round( $covered / $share, -2 ), true )
			: new Coverage( count( $rows ), $covered, false );
	}
}
