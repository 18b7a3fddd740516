<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\InnerApi;
use MediaWiki\Extension\Footpath\Notices\Subscriptions;
use MediaWiki\Title\Title;
use MediaWiki\User\Options\UserOptionsLookup;
use MediaWiki\User\User;
use MediaWiki\Watchlist\WatchlistManager;
use StatusValue;
use Wikimedia\Rdbms\IDBAccessObject;

/**
 * Saves a post as the member or a pseudonym of theirs. It goes through the API, so every check on an edit applies.
 * The caller checks the member's CSRF token. A good status has the API's result as its value: `[ 'edit' => … ]`.
 */
class Poster {

	public function __construct(
		private readonly NameField $field,
		private readonly PseudonymPolicy $policy,
		private readonly PseudonymStore $store,
		private readonly AccountCommand $accounts,
		private readonly Disguise $disguise,
		private readonly WatchlistManager $watchlists,
		private readonly UserOptionsLookup $options,
		private readonly Subscriptions $subscriptions
	) {
	}

	/**
	 * @param int $threadPageId The question or other page under discussion, or 0 for a new question
	 * @return array[] HTMLForm fields that say which name will be used
	 */
	public function fields( IContextSource $context, int $threadPageId, bool $critical ): array {
		return $this->field->describe( $context, $threadPageId, $critical );
	}

	/** @param array $apiParams For action=edit, unless they name another action */
	public function post( IContextSource $context, array $formData, int $threadPageId, array $apiParams ): StatusValue {
		$name = NameField::chosen( $context, $formData );
		return $name === null
			? self::call( $context, $apiParams )
			: $this->postUnder( $context, $name, $threadPageId, $apiParams );
	}

	/** The member's own name stands in for a pseudonym that they have claimed. */
	public function postAs( IContextSource $context, int $userId, array $apiParams ): StatusValue {
		$member = $context->getUser();
		if ( $userId === $member->getId() ) {
			return self::call( $context, $apiParams );
		}
		$pseudonym = $this->store->withId( $member, $userId );
		return match ( $pseudonym?->claimed ) {
			null => StatusValue::newFatal( 'footpath-pseudonym-not-yours' ),
			true => self::call( $context, $apiParams ),
			false => $this->postUnder( $context, $pseudonym, 0, $apiParams ),
		};
	}

	private function postUnder(
		IContextSource $context,
		Pseudonym|string $as,
		int $thread,
		array $params
	): StatusValue {
		$owner = $context->getUser();
		$title = (string)( $params['title'] ?? $params['page'] ?? '' );
		$page = isset( $params['pageid'] ) ? Title::newFromID( (int)$params['pageid'] ) : Title::newFromText( $title );
		if ( !$page?->canExist() ) {
			return StatusValue::newFatal( 'apierror-invalidtitle', wfEscapeWikiText( $title ) );
		}
		$isNew = !$page->exists();
		$status = $this->policy->check( $owner, $page );
		if ( $status->isOK() ) {
			$status = is_string( $as ) ? $this->acquire( $owner, $as ) : StatusValue::newGood( $as );
		}
		if ( !$status->isOK() ) {
			return $status;
		}
		$pseudonym = $status->getValue();
		$status = $this->disguise->wear( $context, $pseudonym, static fn ( IContextSource $inner ) =>
			self::call( $inner, [ 'watchlist' => 'nochange' ] + $params ) );
		if ( $status->isOK() ) {
			$pageId = $status->getValue()['edit']['pageid'] ?? $page->getArticleID( IDBAccessObject::READ_LATEST );
			$this->store->notePages( $pseudonym, [ $thread, $pageId ] );
			$this->subscriptions->noteEdit( $owner );
			if ( $this->wantsToWatch( $owner, $params['watchlist'] ?? 'preferences', $isNew ) ) {
				$this->watchlists->addWatch( $owner, $page );
			}
		}
		return $status;
	}

	private function acquire( User $owner, string $name ): StatusValue {
		$pseudonym = $this->store->named( $owner, $name );
		return match ( $pseudonym?->claimed ) {
			null => $this->accounts->create( $owner, $name ),
			true => StatusValue::newFatal( 'footpath-pseudonym-unavailable' ),
			false => StatusValue::newGood( $pseudonym ),
		};
	}

	private function wantsToWatch( User $owner, string $choice, bool $isNew ): bool {
		return $choice === 'watch' || ( $choice === 'preferences' && (
			$this->options->getBoolOption( $owner, 'watchdefault' )
			|| ( $isNew && $this->options->getBoolOption( $owner, 'watchcreations' ) )
		) );
	}

	private static function call( IContextSource $context, array $params ): StatusValue {
		$status = InnerApi::save( $context, $params );
		$outcome = $status->getValue()[$params['action'] ?? 'edit'] ?? [];
		if ( !$status->isOK() || strtolower( $outcome['result'] ?? '' ) === 'success' ) {
			return $status;
		}
		$captcha = isset( $outcome['captcha'] ) || isset( $outcome['edit']['captcha'] );
		return StatusValue::newFatal( $captcha ? 'footpath-post-captcha' : 'hookaborted' );
	}
}
