<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Scores\Figure;
use MediaWiki\Extension\Footpath\Sync\ApiSync;

class ApiNotify extends ApiSync {

	public function __construct( ApiMain $main, string $name, Tables $tables, private readonly Notifier $notifier ) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$notices = $this->validated( static fn () => array_map(
			static fn ( JsonFields $notice ) => Notice::fromJson( $notice, $parameters['minreaders'] ),
			JsonFields::fromParameter( 'notices', $parameters['notices'] )->objects( 'notices', 100 )
		) );
		return $parameters['dryrun']
			? [ 'previews' => $this->notifier->preview( $notices ) ]
			: [ 'created' => $this->notifier->create( $notices ) ];
	}

	protected function parameters(): array {
		return [
			'notices' => self::JSON,
			// A boolean parameter would take dryrun=0 for true.
			'dryrun' => self::integer( 0, 1, 0 ),
			'minreaders' => self::integer( 1, 1_000_000, Figure::MIN_READERS ),
		];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
