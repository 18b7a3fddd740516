<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;

/** A thread is a page with its talk page. A question's also takes in everything that is attached to it. */
class ThreadLookup {

	/** Contributions can rebut each other in a circle. */
	private const MAX_DEPTH = 10;

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly IConnectionProvider $databases
	) {
	}

	/** @return int The id of the page at the head of the thread */
	public function of( Title $page ): int {
		$subject = $page->getSubjectPage();
		$head = $subject->getId() ?: $page->getId();
		if ( !$this->settings->isFaqNamespace( $subject->getNamespace() ) || !$this->tables->exist() ) {
			return $head;
		}
		for ( $depth = 0; $depth < self::MAX_DEPTH; $depth++ ) {
			$target = (int)$this->databases->getReplicaDatabase()->newSelectQueryBuilder()
				->select( 'MIN(fta_target)' )
				->from( 'footpath_target' )
				->where( [ 'fta_page' => $head ] )
				->caller( __METHOD__ )->fetchField();
			if ( !$target ) {
				break;
			}
			$head = $target;
		}
		return $head;
	}
}
