<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Recording\SourceHasher;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Status\SidecarStatus;
use MediaWiki\Extension\Footpath\Status\StatusStore;
use MediaWiki\Extension\Footpath\Trials\ExposureStore;
use Wikimedia\ParamValidator\ParamValidator;

class ApiAcknowledge extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly Outbox $outbox,
		private readonly StatusStore $statuses,
		private readonly SourceHasher $sources,
		private readonly ExposureStore $exposures
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$eventIds = $this->validated( static fn () => JsonFields::fromParameter( 'events', $parameters['events'] )
			->list( 'events', 1000, static fn ( JsonFields $item, string $label ) => $item->text( $label, 64 ) ) );
		if ( $parameters['next'] ) {
			$tenure = $this->statuses->lockTenure();
			$this->requireInStep( $tenure, $parameters );
			$this->statuses->saveTenure( $tenure->advancedTo( $this->statuses->checkpointAt( $parameters['next'] ) ) );
		}
		if ( $parameters['status'] !== null ) {
			$this->statuses->saveStatus(
				$this->validated( static fn () => SidecarStatus::fromJson( $parameters['status'] ) )
			);
		}
		$this->statuses->noteContact();
		// On a quiet wiki no beacon may come to replace yesterday's key.
		$this->sources->eraseOldKeys();
		$this->exposures->expire();
		return [ 'deleted' => $this->outbox->remove( $eventIds ) ];
	}

	protected function parameters(): array {
		return [
			'events' => self::JSON,
			'status' => [ ParamValidator::PARAM_TYPE => 'text' ],
			'next' => self::integer( 0, self::HIGHEST_MARK, 0 ),
		];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
