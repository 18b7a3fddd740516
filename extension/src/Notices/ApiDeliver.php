<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;
use Wikimedia\Rdbms\IConnectionProvider;

/** Sends waiting mail and, since it is called every minute, also prunes old notices. */
class ApiDeliver extends ApiSync {

	/** An alert tells of reading, so it is kept no longer than a view. */
	private const KEPT_SECONDS = 90 * 86400;
	private const PRUNED_AT_ONCE = 200;

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly Courier $courier,
		private readonly NoticeStore $store,
		private readonly WebNotifier $web,
		private readonly IConnectionProvider $databases
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$ticket = $this->databases->getEmptyTransactionTicket( __METHOD__ );
		$this->web->withdraw( $this->store->deleteOlderThan( time() - self::KEPT_SECONDS, self::PRUNED_AT_ONCE ) );
		$this->databases->commitAndWaitForReplication( __METHOD__, $ticket );
		return $this->courier->deliver();
	}

	protected function parameters(): array {
		return [];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
