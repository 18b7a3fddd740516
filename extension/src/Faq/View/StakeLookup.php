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
			} elseif ( $one->kind !== Kind::Question && !$one->retracted ) {
				$rateable[] = $id;
			}
		}
		return new Stake( $own, $rateable && $this->rates( $reader ) ? $this->ratings( $accounts, $rateable ) : [] );
	}

	private function rates( User $reader ): bool {
		return $this->settings->scores
			&& $this->settings->showsTo( $reader )
			&& $reader->isNamed()
			&& !$reader->isAllowedAny( 'bot', 'footpath-sync' )
			&& !$reader->getBlock()?->isSitewide();
	}

	/**
	 * @param int[] $accounts The member's own first
	 * @param int[] $pageIds
	 * @return array<int,int>
	 */
	private function ratings( array $accounts, array $pageIds ): array {
		$db = $this->databases->getReplicaDatabase();
		$given = $db->newSelectQueryBuilder()
			->select( [ 'fpr_page', 'fpr_level' ] )
			->from( 'footpath_rating' )
			->where( [ 'fpr_user' => $accounts[0], 'fpr_page' => $pageIds ] )
			->caller( __METHOD__ )->fetchResultSet();
		$credited = $db->newSelectQueryBuilder()
			->select( 'fpa_page' )
			->from( 'footpath_author' )
			->where( [ 'fpa_user' => $accounts, 'fpa_page' => $pageIds ] )
			->caller( __METHOD__ )->fetchFieldValues();
		$levels = array_map( 'intval', array_column( iterator_to_array( $given ), 'fpr_level', 'fpr_page' ) );
		return array_diff_key( $levels + array_fill_keys( $pageIds, 0 ), array_flip( $credited ) );
	}
}
