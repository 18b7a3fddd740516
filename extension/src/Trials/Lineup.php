<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Extension\Footpath\Visibility\NamedPage;

/** What each arm would show one reader on one page, all of one length. */
class Lineup {

	private const SHORTEST = 2;

	/** @var NamedPage[][] By arm. Empty if any arm has too little, so that taking part never depends on the arm. */
	public readonly array $arms;

	/**
	 * @param NamedPage[][] $arms
	 * @param NamedPage[] $pins They lead every arm, and are no part of the trial
	 */
	public function __construct( array $arms = [], public readonly array $pins = [] ) {
		$length = $arms ? min( array_map( 'count', $arms ) ) : 0;
		$this->arms = $length < self::SHORTEST
			? []
			: array_map( static fn ( array $pages ) => array_slice( $pages, 0, $length ), $arms );
	}
}
