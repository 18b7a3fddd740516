<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Setup;

use MediaWiki\Config\Config;
use MediaWiki\MainConfigNames;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IExpression;
use Wikimedia\Rdbms\LikeValue;

/** Finds what the FAQ's namespaces would hide. It runs before titles can be parsed, so it reads tables itself. */
class ClashFinder {

	private const MAX_TITLES = 50;

	public function __construct( private readonly Config $config, private readonly IConnectionProvider $databases ) {
	}

	/**
	 * @param array<int,string> $wanted
	 * @param array<int,string> $existing The wiki's other namespaces
	 * @return Clash[]
	 */
	public function inSettings( array $wanted, array $existing ): array {
		$clashes = [];
		foreach ( array_intersect_key( $existing, $wanted ) as $id => $name ) {
			$clashes[] = new Clash( 'id', "$id ($name)" );
		}
		$names = [
			...$existing,
			...array_keys( $this->config->get( MainConfigNames::NamespaceAliases ) ),
			$this->config->get( MainConfigNames::MetaNamespace ),
			$this->config->get( MainConfigNames::MetaNamespaceTalk ),
		];
		$taken = array_map( static fn ( $name ) => strtolower( strtr( (string)$name, ' ', '_' ) ), $names );
		foreach ( $wanted as $name ) {
			if ( in_array( strtolower( $name ), $taken, true ) ) {
				$clashes[] = new Clash( 'name', strtr( $name, '_', ' ' ) );
			}
		}
		return $clashes;
	}

	/**
	 * @param array<int,string> $wanted
	 * @return Clash[]
	 */
	public function inContent( array $wanted ): array {
		$prefixes = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( 'iw_prefix' )
			->from( 'interwiki' )
			->where( [ 'iw_prefix' => array_map( 'strtolower', array_values( $wanted ) ) ] )
			->caller( __METHOD__ )->fetchFieldValues();
		return [
			...array_map( static fn ( int $id ) => new Clash( 'pages', "$id" ), $this->inUse( array_keys( $wanted ) ) ),
			...array_map( static fn ( string $prefix ) => new Clash( 'interwiki', $prefix ), $prefixes ),
			...array_map( static fn ( string $title ) => new Clash( 'title', $title ), $this->titles( $wanted ) ),
		];
	}

	/**
	 * @param int[] $namespaces
	 * @return int[] Those that hold pages
	 */
	public function inUse( array $namespaces ): array {
		return array_map( 'intval', $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( 'page_namespace' )
			->distinct()
			->from( 'page' )
			->where( [ 'page_namespace' => $namespaces ] )
			->caller( __METHOD__ )->fetchFieldValues() );
	}

	/**
	 * A prefix counts in any case and with spaces before its colon. The index narrows the search by two letters.
	 *
	 * @param string[] $names
	 * @return string[]
	 */
	private function titles( array $names ): array {
		$db = $this->databases->getReplicaDatabase();
		$starts = [];
		foreach ( [ 'Qu', 'QU', 'qu', 'qU', 'An', 'AN', 'an', 'aN' ] as $start ) {
			$pattern = new LikeValue( $start, $db->anyString(), ':', $db->anyString() );
			$starts[] = $db->expr( 'page_title', IExpression::LIKE, $pattern );
		}
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'page_namespace', 'page_title' ] )
			->from( 'page' )
			->where( [ 'page_namespace' => [ NS_MAIN, NS_TALK ], $db->orExpr( $starts ) ] )
			->caller( __METHOD__ )->fetchResultSet();
		$titles = [];
		foreach ( $rows as $row ) {
			if ( preg_match( '/^(' . implode( '|', $names ) . ')_*:/i', $row->page_title ) ) {
				$titles[] = ( $row->page_namespace ? 'Talk:' : '' ) . strtr( $row->page_title, '_', ' ' );
			}
		}
		return array_slice( $titles, 0, self::MAX_TITLES );
	}
}
