<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use MediaWiki\Deferred\LinksUpdate\LinksTable;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\LinksUpdateCompleteHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\User\UserIdentity;

/** Passes links and comments on to the authors whom they concern. */
class MentionHandler implements LinksUpdateCompleteHook {

	public function __construct( private readonly Settings $settings ) {
	}

	/** @inheritDoc */
	public function onLinksUpdateComplete( $linksUpdate, $ticket ): void {
		if ( $this->settings->faq ) {
			$links = $linksUpdate->getPageReferenceArray( 'pagelinks', LinksTable::INSERTED );
			self::herald()->linked( $linksUpdate->getRevisionRecord(), $links );
		}
	}

	public function onFootpathCommented( int $pageId, UserIdentity $commenter, int $talkRevisionId ): void {
		if ( $this->settings->faq ) {
			self::herald()->commented( $pageId, $commenter->getId(), $talkRevisionId );
		}
	}

	/** Fetched late so that a wiki without the FAQ is spared building it. */
	private static function herald(): Herald {
		return MediaWikiServices::getInstance()->getService( 'Footpath.Herald' );
	}
}
