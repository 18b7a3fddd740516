<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use ManualLogEntry;
use MediaWiki\Extension\Footpath\Explore\SearchScreen;
use MediaWiki\Message\Message;
use MediaWiki\User\User;
use StatusValue;

/** Every change to saved research, with the rules for it. A good status holds the id of the one to show next. */
class ResearchCommand {

	public const MAX_REASON = 500;

	public function __construct(
		private readonly Library $library,
		private readonly SpamScreen $spam,
		private readonly SearchScreen $screen
	) {
	}

	public function create( User $member, Content $content, ?Research $source ): StatusValue {
		$store = $this->library->of( $member );
		$status = $store->isFull()
			? StatusValue::newFatal( 'footpath-research-full', Message::numParam( OwnStore::MAX_COUNT ) )
			: $this->check( $member, $content, false );
		return $status->isOK() ? StatusValue::newGood( $store->add( $content, $source ) ) : $status;
	}

	public function fork( User $member, Research $source ): StatusValue {
		$visible = $this->screen->pass( $member, $source->content->query )->query;
		return $this->create( $member, $source->content->withQuery( $visible ), $source );
	}

	public function update( User $owner, Research $research, Content $content ): StatusValue {
		$status = $this->check( $owner, $content, $research->audience === Audience::Everyone );
		if ( !$status->isOK() ) {
			return $status;
		}
		$this->library->of( $owner )->update( $research->id, $content );
		return StatusValue::newGood( $research->id );
	}

	public function publish( User $owner, Research $research ): StatusValue {
		$status = $research->audience === Audience::Removed
			? StatusValue::newFatal( 'footpath-research-stays-removed' )
			: $this->check( $owner, $research->content, true );
		if ( !$status->isOK() ) {
			return $status;
		}
		$this->library->of( $owner )->setPublic( $research->id, true );
		return StatusValue::newGood( $research->id );
	}

	/** Neither a block nor the rate limit keeps anyone from taking back what they wrote. */
	public function withdraw( User $owner, Research $research ): StatusValue {
		$this->library->of( $owner )->setPublic( $research->id, false );
		return StatusValue::newGood( $research->id );
	}

	public function delete( User $owner, Research $research ): StatusValue {
		$this->library->of( $owner )->delete( $research->id );
		return StatusValue::newGood();
	}

	public function remove( User $moderator, Research $research, string $reason ): StatusValue {
		$problem = match ( true ) {
			!$moderator->isAllowed( 'footpath-moderate' ) => [ 'badaccess-group0' ],
			self::isBlocked( $moderator ) => [ 'footpath-research-blocked' ],
			$reason === '' || mb_strlen( $reason ) > self::MAX_REASON
				=> [ 'footpath-research-bad-reason', Message::numParam( self::MAX_REASON ) ],
			default => null,
		};
		if ( $problem ) {
			return StatusValue::newFatal( ...$problem );
		}
		if ( !$this->library->remove( $research->id, $reason ) ) {
			return StatusValue::newFatal( 'footpath-research-missing' );
		}
		$entry = new ManualLogEntry( 'footpath', 'unpublish' );
		$entry->setPerformer( $moderator );
		$entry->setTarget( $research->page() );
		$entry->setComment( $reason );
		$entry->insert();
		return StatusValue::newGood();
	}

	private function check( User $member, Content $content, bool $public ): StatusValue {
		$status = match ( true ) {
			$public && self::isBlocked( $member ) => StatusValue::newFatal( 'footpath-research-blocked' ),
			$public && !$member->isAllowed( 'edit' ) => StatusValue::newFatal( 'footpath-research-no-right' ),
			$member->pingLimiter( 'footpath-research' ) => StatusValue::newFatal( 'actionthrottledtext' ),
			default => $content->validate(),
		};
		if ( !$status->isOK() ) {
			return $status;
		}
		// A pasted document is not the member's own writing, and matters only once others can read it.
		$query = $content->query;
		$searched = $public ? [ $query->text, $query->branch, ...$query->removed ] : [];
		$texts = [ $content->name, $content->notes, ...$content->bookmarks, ...$searched ];
		$listed = $this->spam->match( $member, implode( "\n", $texts ) );
		return $listed === null
			? $status
			: StatusValue::newFatal( 'footpath-research-spam', Message::plaintextParam( $listed ) );
	}

	private static function isBlocked( User $member ): bool {
		return (bool)$member->getBlock()?->isSitewide();
	}
}
