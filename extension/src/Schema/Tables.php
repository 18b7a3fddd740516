<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Schema;

use Wikimedia\ObjectCache\BagOStuff;
use Wikimedia\Rdbms\ILoadBalancer;

/** Keeps the wiki working between loading the extension and running update.php. */
class Tables {

	/** Each file with its last table, so that an interrupted update is taken up again. */
	public const FILES = [
		'tables.sql' => 'footpath_status',
		'authors.sql' => 'footpath_notice',
		'faq.sql' => 'footpath_standing',
		'demand.sql' => 'footpath_missed_search',
		'threads.sql' => 'footpath_pseudonym_page',
		'archive.sql' => 'footpath_imported',
		'topics.sql' => 'footpath_topic',
		'filing.sql' => 'footpath_filing',
		'explore.sql' => 'footpath_research',
		'panels.sql' => 'footpath_panel',
		'trials.sql' => self::LAST_CREATED,
	];
	private const LAST_CREATED = 'footpath_trial';

	private bool $exist = false;

	public function __construct(
		private readonly ILoadBalancer $databases,
		private readonly BagOStuff $serverCache
	) {
	}

	/** Only a yes is cached, so that update.php takes effect at once. */
	public function exist(): bool {
		$this->exist = $this->exist || $this->serverCache->getWithSetCallback(
			$this->serverCache->makeKey( 'footpath-tables', self::LAST_CREATED ),
			BagOStuff::TTL_MINUTE,
			fn () => $this->databases->getMaintenanceConnectionRef( DB_REPLICA )
				->tableExists( self::LAST_CREATED, self::class )
		);
		return $this->exist;
	}

	/** Between an upgrade and update.php, the oldest tables are there without the newest. */
	public function includeStatus(): bool {
		return $this->exist()
			|| $this->databases->getMaintenanceConnectionRef( DB_REPLICA )
				->tableExists( 'footpath_status', __METHOD__ );
	}
}
