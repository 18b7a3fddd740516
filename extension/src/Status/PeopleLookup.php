<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use MediaWiki\Block\HideUserUtils;
use MediaWiki\Extension\Footpath\History\AuthorScreen;
use MediaWiki\Extension\Footpath\Pseudonyms\Owners;
use MediaWiki\Extension\Footpath\Scores\ContributorRanking;
use MediaWiki\Language\Language;
use MediaWiki\User\Options\UserOptionsLookup;
use MediaWiki\User\UserNameUtils;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;

/** Who the report may name. An unclaimed pseudonym is an account like any other, with nothing of its owner's. */
class PeopleLookup {

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly Owners $owners,
		private readonly AuthorScreen $screen,
		private readonly HideUserUtils $hidden,
		private readonly UserOptionsLookup $options,
		private readonly UserNameUtils $names,
		private readonly Language $language
	) {
	}

	/**
	 * @param int[] $userIds
	 * @return array<array{id:int,name:string,bot:bool,groups:string[]}> Without hidden, temporary and unlisted accounts
	 */
	public function listed( array $userIds ): array {
		if ( !$userIds ) {
			return [];
		}
		$db = $this->databases->getPrimaryDatabase();
		$publicIds = $this->owners->publicIds( $userIds );
		$ids = array_values( $publicIds );
		$names = $this->names( $db, $ids );
		$groups = $this->groups( $db, $ids );
		$people = $this->screen->people( $ids );
		$listed = [];
		foreach ( $publicIds as $asked => $id ) {
			if ( isset( $names[$id] ) ) {
				$listed[] = [
					'id' => $asked,
					'name' => $names[$id],
					'bot' => !isset( $people[$id] ),
					'groups' => $groups[$id] ?? [],
				];
			}
		}
		return $listed;
	}

	/** @return array<int,string> */
	private function names( IReadableDatabase $db, array $ids ): array {
		$preference = ContributorRanking::OPT_OUT_PREFERENCE;
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'user_id', 'user_name', 'up_value' ] )
			->from( 'user' )
			->leftJoin( 'user_properties', null, [ 'up_user = user_id', 'up_property' => $preference ] )
			->where( [ 'user_id' => $ids, $this->hidden->getExpression( $db ) ] )
			->caller( __METHOD__ )->fetchResultSet();
		$default = $this->options->getDefaultOption( $preference );
		$listed = fn ( stdClass $row ) => !( $row->up_value ?? $default ) && !$this->names->isTemp( $row->user_name );
		return array_column( array_filter( iterator_to_array( $rows ), $listed ), 'user_name', 'user_id' );
	}

	/** @return array<int,string[]> */
	private function groups( IReadableDatabase $db, array $ids ): array {
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'ug_user', 'ug_group' ] )
			->from( 'user_groups' )
			->where( [ 'ug_user' => $ids ] )
			->andWhere( $db->expr( 'ug_expiry', '=', null )->or( 'ug_expiry', '>', $db->timestamp() ) )
			->caller( __METHOD__ )->fetchResultSet();
		$groups = [];
		foreach ( $rows as $row ) {
			$groups[(int)$row->ug_user][] = $this->language->getGroupName( $row->ug_group );
		}
		return $groups;
	}
}
