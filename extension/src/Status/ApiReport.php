<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;

class ApiReport extends ApiSync {

	private const MAX_USERS = 500;

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly StatusStore $statuses,
		private readonly PeopleLookup $people
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		[ $users, $headlines ] = $this->validated( static fn () => [
			self::optionalList( $parameters, 'users' )->pageIds( 'users', self::MAX_USERS ),
			Headlines::read( self::optionalList( $parameters, 'headlines' ), time() ),
		] );
		if ( $headlines->items ) {
			$this->statuses->saveHeadlines( $headlines );
		}
		return [ 'people' => $this->people->listed( $users ) ];
	}

	protected function parameters(): array {
		return [ 'users' => self::JSON, 'headlines' => self::JSON ];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
