<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use ManualLogEntry;
use MediaWiki\Content\Hook\ContentAlterParserOutputHook;
use MediaWiki\Content\WikitextContent;
use MediaWiki\Hook\LinksUpdateCompleteHook;
use MediaWiki\Hook\PageMoveCompleteHook;
use MediaWiki\Page\Hook\PageDeleteCompleteHook;
use MediaWiki\Page\ProperPageIdentity;
use MediaWiki\Permissions\Authority;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Title\Title;

/** Keeps the comment counts in a property of the talk page, and refreshes the page that shows them. */
class CountHandler implements
	ContentAlterParserOutputHook,
	LinksUpdateCompleteHook,
	PageDeleteCompleteHook,
	PageMoveCompleteHook
{

	public const PROPERTY = 'footpath-comments';

	public function __construct( private readonly CountLookup $counts ) {
	}

	/** @inheritDoc */
	public function onContentAlterParserOutput( $content, $title, $parserOutput ): void {
		if ( $content instanceof WikitextContent && str_contains( $content->getText(), Topics::FUNCTION )
			&& $title->isTalkPage()
		) {
			$counts = Topics::count( $content->getText() );
			$parserOutput->setUnsortedPageProperty(
				self::PROPERTY,
				json_encode( (object)$counts, JSON_UNESCAPED_UNICODE | JSON_INVALID_UTF8_SUBSTITUTE )
			);
		}
	}

	/** @inheritDoc */
	public function onLinksUpdateComplete( $linksUpdate, $ticket ): void {
		$changed = ( $linksUpdate->getAddedProperties() ?? [] ) + ( $linksUpdate->getRemovedProperties() ?? [] );
		if ( isset( $changed[self::PROPERTY] ) ) {
			$this->counts->refreshSubjectOf( $linksUpdate->getTitle() );
		}
	}

	/** @inheritDoc */
	public function onPageMoveComplete( $old, $new, $user, $pageid, $redirid, $reason, $revision ): void {
		$this->counts->refreshSubjectOf( Title::newFromLinkTarget( $old ) );
		$this->counts->refreshSubjectOf( Title::newFromLinkTarget( $new ) );
	}

	public function onPageDeleteComplete(
		ProperPageIdentity $page,
		Authority $deleter,
		string $reason,
		int $pageID,
		RevisionRecord $deletedRev,
		ManualLogEntry $logEntry,
		int $archivedRevisionCount
	): void {
		$this->counts->refreshSubjectOf( Title::newFromPageIdentity( $page ) );
	}
}
