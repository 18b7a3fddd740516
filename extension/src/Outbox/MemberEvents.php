<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Outbox;

use MediaWiki\Extension\Footpath\Recording\View;
use Wikimedia\Rdbms\IConnectionProvider;

/** The waiting events that are about one member. No method reaches another's. */
class MemberEvents {

	/** The page of a `forget` event that covers everything. */
	public const ALL_PAGES = 0;

	public function __construct( private readonly IConnectionProvider $databases, private readonly int $member ) {
	}

	/** @return int[] The pages that the sidecar has yet to forget, the latest first. ALL_PAGES may be one. */
	public function pagesToForget(): array {
		return array_reverse( array_column( $this->fieldsOf( 'forget' ), 'page' ) );
	}

	/** @return View[] */
	public function views(): array {
		$views = [];
		foreach ( $this->fieldsOf( 'views' ) as $event ) {
			foreach ( $event['views'] as $view ) {
				$views[$view['id']] = new View( ...$view );
			}
		}
		return array_values( $views );
	}

	/** An event that keeps other views keeps its id too, since the sidecar may be about to acknowledge it. */
	public function removePage( int $pageId ): void {
		$db = $this->databases->getPrimaryDatabase();
		$rows = $db->newSelectQueryBuilder()
			->select( [ 'fpo_id', 'fpo_fields' ] )
			->from( 'footpath_outbox' )
			->where( [ 'fpo_member' => $this->member ] )
			->forUpdate()
			->caller( __METHOD__ )->fetchResultSet();
		$spent = [];
		$kept = [];
		foreach ( $rows as $row ) {
			$fields = json_decode( $row->fpo_fields, true );
			$about = $fields['views'] ?? [ $fields ];
			$others = array_values( array_filter( $about, static fn ( array $item ) => $item['page'] !== $pageId ) );
			if ( !$others ) {
				$spent[] = (int)$row->fpo_id;
			} elseif ( count( $others ) < count( $about ) ) {
				$kept[$row->fpo_id] = json_encode( array_replace( $fields, [ 'views' => $others ] ) );
			}
		}
		if ( $spent ) {
			$this->delete( [ 'fpo_id' => $spent ] );
		}
		foreach ( array_chunk( $kept, 100, true ) as $batch ) {
			$cases = '';
			foreach ( $batch as $id => $json ) {
				$cases .= " WHEN $id THEN " . $db->addQuotes( $json );
			}
			$db->newUpdateQueryBuilder()
				->update( 'footpath_outbox' )
				->set( [ "fpo_fields = CASE fpo_id$cases END" ] )
				->where( [ 'fpo_id' => array_keys( $batch ) ] )
				->caller( __METHOD__ )->execute();
		}
	}

	public function removeAll(): void {
		$this->delete( [] );
	}

	private function delete( array $conditions ): void {
		$this->databases->getPrimaryDatabase()->newDeleteQueryBuilder()
			->deleteFrom( 'footpath_outbox' )
			->where( [ 'fpo_member' => $this->member ] + $conditions )
			->caller( __METHOD__ )->execute();
	}

	/** @return array[] Oldest first */
	private function fieldsOf( string $kind ): array {
		$events = $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( 'fpo_fields' )
			->from( 'footpath_outbox' )
			->where( [ 'fpo_member' => $this->member, 'fpo_kind' => $kind ] )
			->orderBy( 'fpo_id' )
			->caller( __METHOD__ )->fetchFieldValues();
		return array_map( static fn ( string $json ) => json_decode( $json, true ), $events );
	}
}
