<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Panels\BallotExporter;
use MediaWiki\Extension\Footpath\Recording\View;
use MediaWiki\Extension\Footpath\Service\QueryService;
use MediaWiki\Extension\Footpath\Trials\ExposureStore;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\User\User;

/** All that Footpath holds about a member's reading, in the form that docs/for-you.md gives. */
class HistoryExporter {

	public function __construct(
		private readonly ProfileLookup $profiles,
		private readonly QueryService $service,
		private readonly StatementStore $corrections,
		private readonly StatementStore $ratings,
		private readonly StatementStore $importance,
		private readonly Outbox $outbox,
		private readonly PageFinder $pages,
		private readonly ExposureStore $exposures,
		private readonly BallotExporter $ballots
	) {
	}

	public function export( User $member ): array {
		$profile = $this->profiles->of( $member );
		$stored = $profile->member ? $this->service->views( $profile ) : [];
		$kept = array_filter( $stored ?? [], static fn ( View $view ) => !$profile->hasRemoved( $view->page ) );
		$lists = [
			'views' => array_map( self::view( ... ), array_values( $kept ) ),
			'waitingViews' => array_map( self::view( ... ), $this->outbox->about( $member )->views() ),
			'ratings' => self::statements( $this->ratings->latest( $member ), 'rating' ),
			'importance' => self::statements( $this->importance->latest( $member ), 'rating' ),
			'corrections' => self::statements( $this->corrections->latest( $member ), 'level' ),
		] + array_filter( [ 'trials' => array_map(
			static fn ( array $list ) => array_replace( $list, [ 'time' => self::date( $list['time'] ) ] ),
			$this->exposures->ofMember( $member )
		), 'panels' => $this->ballots->export( $member ) ] );
		$pages = $this->pages->toName( $member, array_column( array_merge( ...array_values( $lists ) ), 'page' ) );
		$titled = static fn ( array $item ) =>
			[ 'title' => ( $pages[$item['page']] ?? null )?->title->getPrefixedText() ] + $item;
		return [ 'member' => $member->getName(), 'exported' => self::date( time() ), 'complete' => $stored !== null ]
			+ array_map( static fn ( array $list ) => array_map( $titled, $list ), $lists );
	}

	private static function view( View $view ): array {
		$fields = array_replace( get_object_vars( $view ), [ 'time' => self::date( (int)$view->time ) ] );
		unset( $fields['id'], $fields['visit'] );
		return $fields;
	}

	/**
	 * @param array<int,Statement> $statements
	 * @return array[]
	 */
	private static function statements( array $statements, string $name ): array {
		$items = [];
		foreach ( $statements as $pageId => $statement ) {
			$items[] = [ 'page' => $pageId, 'time' => self::date( $statement->time ), $name => $statement->level ];
		}
		return $items;
	}

	private static function date( int $time ): string {
		return gmdate( 'Y-m-d\TH:i:s\Z', $time );
	}
}
