<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Extension\Footpath\Pseudonyms\Owners;
use MediaWiki\Permissions\PermissionManager;
use MediaWiki\Title\Title;
use MediaWiki\User\User;

/** Decides who may answer a panel that they can read, and saves what they say. */
class AnswerCommand {

	/** Answers to items that have left the page are kept up to this, so that undoing an edit brings them back. */
	private const MAX_KEPT = 3 * Syntax::MAX_ITEMS;

	public function __construct(
		private readonly BallotStore $ballots,
		private readonly PermissionManager $permissions,
		private readonly Owners $owners
	) {
	}

	/** @return ?string Why not, as the end of a message's key `footpath-panel-refused-…` */
	public function refusalOf( User $user, Title $page ): ?string {
		$id = $user->getId();
		return match ( true ) {
			!$user->isNamed() => 'anonymous',
			$user->isAllowedAny( 'bot', 'footpath-sync' ) => 'account',
			( $this->owners->recipients( [ $id ] )[$id] ?? $id ) !== $id => 'account',
			$this->permissions->isBlockedFrom( $user, $page, true ) => 'blocked',
			default => null,
		};
	}

	/**
	 * @param array<string,Item> $items As the page has them now
	 * @param Ballot $sent An empty answer withdraws the one before
	 * @return ?string As from refusalOf(). With `edited`, the answers to the items that are unchanged have been saved.
	 */
	public function answer( User $user, Title $page, array $items, Ballot $sent ): ?string {
		$pageId = $page->getId();
		$before = $this->ballots->of( $user, $pageId, latest: true );
		$refusal = $this->refusalOf( $user, $page ) ?? match ( true ) {
			$user->pingLimiter( 'footpath-panel' ) => 'rate',
			!$before->answers && $this->ballots->isFull( $pageId ) => 'full',
			default => null,
		};
		if ( $refusal ) {
			return $refusal;
		}
		$fitting = array_filter(
			array_intersect_key( $sent->answers, $items ),
			static fn ( string $option, string $key ) =>
				$option === '' || array_key_exists( $option, $items[$key]->options ),
			ARRAY_FILTER_USE_BOTH
		);
		$answers = array_filter( $fitting + $before->answers );
		$answers = array_slice( array_intersect_key( $answers, $items ) + $answers, 0, self::MAX_KEPT );
		if ( !$answers ) {
			$this->ballots->withdraw( $user, $pageId );
		} elseif ( $answers == $before->answers ) {
			$this->ballots->show( $user, $pageId, $sent->shown );
		} else {
			$this->ballots->save( $user, $pageId, $items, $before, new Ballot( $answers, $sent->shown ) );
		}
		return array_filter( array_diff_key( $sent->answers, $fitting ) ) ? 'edited' : null;
	}
}
