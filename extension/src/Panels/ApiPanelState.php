<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;

/** The sidecar gets keys, and none of a panel's text. */
class ApiPanelState extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly PanelStore $panels,
		private readonly BallotStore $ballots
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$row = $this->panels->nextChanged( $parameters['after'] );
		if ( !$row ) {
			return [ 'panel' => null ];
		}
		$items = json_decode( $row->fpl_items, true );
		$asked = array_column( $items, null, 'key' );
		$ballots = [];
		foreach ( $this->ballots->all( (int)$row->fpl_page ) as $member => $ballot ) {
			$answers = array_intersect_key( $ballot->answers, $asked );
			$ballots[] = [
				'member' => $member,
				'fresh' => $ballot->version > $row->fpl_basis,
				'items' => implode( ' ', array_keys( $answers ) ),
				'options' => implode( ' ', $answers ),
			];
		}
		return [ 'panel' => [
			'page' => (int)$row->fpl_page,
			'version' => (int)$row->fpl_version,
			'counted' => (int)$row->fpl_counted,
			'items' => $items,
			'ballots' => $ballots,
		] ];
	}

	protected function parameters(): array {
		return [ 'after' => self::integer( 0, null, 0 ) ];
	}
}
