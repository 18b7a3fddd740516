<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Api\ApiMain;
use MediaWiki\Block\DatabaseBlock;
use MediaWiki\Block\DatabaseBlockStore;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;

/** The sidecar gets keys, and none of a panel's text. */
class ApiPanelState extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly PanelStore $panels,
		private readonly BallotStore $ballots,
		private readonly DatabaseBlockStore $blocks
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
		foreach ( $this->unblocked( $this->ballots->all( (int)$row->fpl_page ) ) as $member => $ballot ) {
			$answers = array_intersect_key( $ballot->answers, $asked );
			$ballots[] = [
				'member' => $member,
				'items' => implode( ' ', array_keys( $answers ) ),
				'options' => implode( ' ', $answers ),
				'versions' => implode(
					' ',
					array_map( static fn ( string $key ) => $ballot->versions[$key], array_keys( $answers ) )
				),
			];
		}
		return [ 'panel' => [
			'page' => (int)$row->fpl_page,
			'version' => (int)$row->fpl_version,
			'ledger' => (string)$row->fpl_ledger,
			'items' => $items,
			'ballots' => $ballots,
		] ];
	}

	/**
	 * @param array<int,Ballot> $ballots By member
	 * @return array<int,Ballot>
	 */
	private function unblocked( array $ballots ): array {
		$blocks = $ballots
			? $this->blocks->newListFromConds( [ 'bt_user' => array_keys( $ballots ), 'bl_sitewide' => 1 ], true )
			: [];
		$blocked = array_map( static fn ( DatabaseBlock $block ) => $block->getTargetUserIdentity()->getId(), $blocks );
		return array_diff_key( $ballots, array_flip( $blocked ) );
	}

	protected function parameters(): array {
		return [ 'after' => self::integer( 0, null, 0 ) ];
	}
}
