<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Recording\RefusalTally;
use MediaWiki\Extension\Footpath\Service\QueryService;
use MediaWiki\Extension\Footpath\Settings;
use Wikimedia\Rdbms\IConnectionProvider;

class ReportLookup {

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
		[ $pages, $covered ] = $this->coverage();
		return new Report(
			$this->statuses->lastContact(),
			$this->outbox->backlog(),
			$pages,
			$covered,
			array_filter( $discounted ),
			$sidecar,
			$this->service->answers(),
			$this->statuses->headlines(),
			$this->statuses->tenure()
		);
	}

	/** @return array{int,int} The pages that could have a list, and those that do */
	private function coverage(): array {
		if ( !$this->settings->namespaces ) {
			return [ 0, 0 ];
		}
		$row = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( [ 'pages' => 'COUNT(*)', 'covered' => 'COUNT(fpe_page)' ] )
			->from( 'page' )
			->leftJoin( 'footpath_entry', null, [ 'fpe_page = page_id', 'fpe_rank' => 0 ] )
			->where( [ 'page_namespace' => $this->settings->namespaces, 'page_is_redirect' => 0 ] )
			->caller( __METHOD__ )->fetchRow();
		return [ (int)$row->pages, (int)$row->covered ];
	}
}
