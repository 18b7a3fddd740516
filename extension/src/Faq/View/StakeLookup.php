<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Pseudonyms\Owners;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\User\User;
use Wikimedia\Rdbms\IConnectionProvider;

/** Decides for all contributions at once which rating forms to offer. RatingPolicy judges each rating that is sent. */
class StakeLookup {

	public function __construct(
		private readonly Settings $settings,
		private readonly Owners $owners,
		private readonly IConnectionProvider $databases
	) {
	}

	public function of( User $reader, Discussion $discussion ): Stake {
		if ( !$reader->isRegistered() ) {
			return new Stake();
		}
		$accounts = $this->owners->accountsOf( $reader );
		$own = [];
		$rateable = [];
		foreach ( $discussion->shown as $id => $one ) {
			if ( in_array( $one->userId, $accounts, true ) ) {
				$own[$id] = true;
			} elseif ( $one->kind !== Kind::Question && $discussion->stands( $one ) ) {
				$rateable[$id] = $one->source;
			}
		}
		return new Stake( $own, $rateable && $this->rates( $reader ) ? $this->ratings( $accounts, $rateable ) : [] );
	}

	private function rates( User $reader ): bool {
		return $this->settings->faq
			&& $this->settings->showsTo( $reader )
			&& $reader->isNamed()
			&& !$reader->isAllowedAny( 'bot', 'footpath-sync' )
			&& !$reader->getBlock()?->isSitewide();
	}

	/**
	 * @param int[] $accounts The member's own first
	 * @param array<int,int> $sources For each contribution, its source or 0
	 * @return array<int,int>
	 */
	private function ratings( array $accounts, array $sources ): array {
		$pageIds = array_keys( $sources );
		$db = $this->databases->getReplicaDatabase();
		$given = $db->newSelectQueryBuilder()
			->select( [ 'fpr_page', 'fpr_level' ] )
			->from( 'footpath_rating' )
			->where( [ 'fpr_user' => $accounts[0], 'fpr_page' => $pageIds ] )
			->caller( __METHOD__ )->fetchResultSet();
		$credited = $db->newSelectQueryBuilder()
			->select( 'fpa_page' )
			->from( 'footpath_author' )
			->useIndex( 'PRIMARY' )
			->where( [ 'fpa_user' => $accounts, 'fpa_page' => $pageIds ] )
			->caller( __METHOD__ )->fetchFieldValues();
		$levels = array_map( 'intval', array_column( iterator_to_array( $given ), 'fpr_level', 'fpr_page' ) );
		$shown = array_intersect( $sources, $this->written( $accounts, array_values( array_filter( $sources ) ) ) );
		return array_diff_key( $levels + array_fill_keys( $pageIds, 0 ), array_flip( $credited ), $shown );
	}

	/**
	 * @param int[] $accounts
	 * @param int[] $pageIds
	 * @return int[] The pages that the accounts are credited for, or made if nobody is credited yet
	 */
	private function written( array $accounts, array $pageIds ): array {
		if ( !$pageIds ) {
			return [];
		}
		$db = $this->databases->getReplicaDatabase();
		$credited = $db->newSelectQueryBuilder()
			->select( 'fpa_page' )
			->from( 'footpath_author' )
			->useIndex( 'PRIMARY' )
			->where( [ 'fpa_user' => $accounts, 'fpa_page' => $pageIds ] )
			->caller( __METHOD__ )->fetchFieldValues();
		$made = $db->newSelectQueryBuilder()
			->select( 'rev_page' )
			->from( 'revision' )
			->join( 'actor', null, 'actor_id = rev_actor' )
			->leftJoin( 'footpath_author', null, 'fpa_page = rev_page' )
			->where( [ 'rev_page' => $pageIds, 'rev_parent_id' => 0, 'actor_user' => $accounts, 'fpa_page' => null ] )
			->caller( __METHOD__ )->fetchFieldValues();
		return array_map( 'intval', [ ...$credited, ...$made ] );
	}
}
