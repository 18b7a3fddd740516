<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Recording\View;
use MediaWiki\Maintenance\Maintenance;

/** Reads one beacon a line, as [member, source, [view]], and inserts the outbox's own rows for them, many at a time. */
class FillOutbox extends Maintenance {
	public function execute(): void {
		$row = new ReflectionMethod( Outbox::class, 'row' );
		foreach ( array_chunk( file( 'php://stdin' ), 500 ) as $lines ) {
			$insert = $this->getPrimaryDB()->newInsertQueryBuilder()->insertInto( 'footpath_outbox' );
			foreach ( $lines as $line ) {
				[ $member, $source, $sent ] = json_decode( $line, true );
				$views = array_map( static fn ( array $view ) => new View( ...$view ), $sent );
				$fields = [ 'member' => $member, 'source' => $source, 'views' => $views ];
				$insert->row( $row->invoke( null, 'views', $fields ) );
			}
			$insert->caller( __METHOD__ )->execute();
		}
	}
}

return FillOutbox::class;
