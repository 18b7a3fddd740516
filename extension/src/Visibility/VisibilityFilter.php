<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Visibility;

use MediaWiki\Block\HideUserUtils;
use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;
use WeakMap;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IReadableDatabase;

/** The one test that a page passes before Footpath names it to anyone. */
class VisibilityFilter {

	/** @var WeakMap<Title,bool> By object and not by name, so that a job runner keeps no answer for the next job. */
	private WeakMap $ofHiddenUser;

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly HideUserUtils $hidden
	) {
		$this->ofHiddenUser = new WeakMap();
	}

	public function mayOffer( Authority $reader, Title $page ): bool {
		return !$page->isRedirect() && $this->mayName( $reader, $page );
	}

	public function mayName( Authority $reader, Title $page ): bool {
		return $page->exists() && $reader->definitelyCan( 'read', $page ) && !$this->namesHiddenUser( $page );
	}

	/**
	 * Spares the tests of these very objects a query for each user page among them.
	 *
	 * @param Title[] $pages
	 */
	public function prefetch( array $pages, ?IReadableDatabase $db = null ): void {
		$names = array_filter( array_map( self::userOf( ... ), $pages ), 'is_string' );
		if ( !$names ) {
			return;
		}
		$db ??= $this->databases->getReplicaDatabase();
		$hidden = array_flip( $db->newSelectQueryBuilder()
			->select( 'user_name' )
			->from( 'user' )
			->where( [ 'user_name' => array_values( array_unique( $names ) ) ] )
			->andWhere( $this->hidden->getExpression( $db, 'user_id', HideUserUtils::HIDDEN_USERS ) )
			->caller( __METHOD__ )->fetchFieldValues() );
		foreach ( $names as $key => $name ) {
			$this->ofHiddenUser[$pages[$key]] = isset( $hidden[$name] );
		}
	}

	private function namesHiddenUser( Title $page ): bool {
		if ( self::userOf( $page ) !== null && !isset( $this->ofHiddenUser[$page] ) ) {
			$this->prefetch( [ $page ] );
		}
		return $this->ofHiddenUser[$page] ?? false;
	}

	private static function userOf( Title $page ): ?string {
		return $page->inNamespaces( NS_USER, NS_USER_TALK ) ? explode( '/', $page->getText() )[0] : null;
	}
}
