<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Scores;

use MediaWiki\Block\HideUserUtils;
use MediaWiki\User\Options\UserOptionsLookup;
use stdClass;
use Wikimedia\Rdbms\IConnectionProvider;

/** Contributors by credit, without hidden users and those who opted out. */
class ContributorRanking {

	public const OPT_OUT_PREFERENCE = 'footpath-unlisted';

	public function __construct(
		public readonly bool $enabled,
		private readonly IConnectionProvider $databases,
		private readonly HideUserUtils $hidden,
		private readonly UserOptionsLookup $options
	) {
	}

	/** @return Slice<array{string,Contributor}> With each one's name */
	public function slice( Paging $paging ): Slice {
		$db = $this->databases->getReplicaDatabase();
		// UserOptionsLookup would ask once for each row.
		$query = $db->newSelectQueryBuilder()
			->select( [ 'fpcr_user', 'fpcr_credit', 'fpcr_pages', 'user_name', 'up_value' ] )
			->from( 'footpath_contributor' )
			->useIndex( 'fpcr_by_credit' )
			->straightJoin( 'user', null, 'user_id = fpcr_user' )
			->leftJoin( 'user_properties', null, [ 'up_user = fpcr_user', 'up_property' => self::OPT_OUT_PREFERENCE ] )
			->where( $this->hidden->getExpression( $db ) )
			->caller( __METHOD__ );
		$default = $this->options->getDefaultOption( self::OPT_OUT_PREFERENCE );
		$show = static fn ( stdClass $row ) => ( $row->up_value ?? $default ) ? null : [
			$row->user_name,
			new Contributor( (int)$row->fpcr_user, Figure::fromColumn( $row->fpcr_credit ), (int)$row->fpcr_pages ),
		];
		return $paging->slice(
			$db, $query, [ 'fpcr_credit', 'fpcr_user' ], static fn ( array $rows ) => array_map( $show, $rows )
		);
	}
}
