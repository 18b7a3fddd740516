<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use MediaWiki\Deferred\LinksUpdate\LinksTable;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\LinksUpdateCompleteHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\Storage\Hook\PageSaveCompleteHook;
use MediaWiki\Title\Title;
use MediaWiki\User\UserIdentity;

/** Passes links and comments on to the authors whom they concern. */
class MentionHandler implements LinksUpdateCompleteHook, PageSaveCompleteHook {

	public function __construct( private readonly Settings $settings ) {
	}

	/** @inheritDoc */
	public function onLinksUpdateComplete( $linksUpdate, $ticket ): void {
		if ( $this->settings->faq ) {
			$links = $linksUpdate->getPageReferenceArray( 'pagelinks', LinksTable::INSERTED );
			self::herald()->linked( $linksUpdate->getRevisionRecord(), $links );
		}
	}

	/** @inheritDoc */
	public function onPageSaveComplete( $wikiPage, $user, $summary, $flags, $revisionRecord, $editResult ): void {
		// A talk namespace follows its subject's.
		$namespace = $wikiPage->getNamespace() - 1;
		if ( $this->settings->isFaqNamespace( $namespace ) && !$editResult->isNullEdit() ) {
			$pageId = Title::makeTitle( $namespace, $wikiPage->getDBkey() )->getId();
			self::herald()->talkEdited( $pageId, $revisionRecord );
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
