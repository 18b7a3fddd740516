<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\Content\Content;
use MediaWiki\Content\Renderer\ContentRenderer;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Faq\Index\Markup;
use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Hook\EditFilterMergedContentHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Status\Status;
use MediaWiki\User\User;
use Wikimedia\Rdbms\IDBAccessObject;

/** Anyone may edit a contribution, but only its author or a maintainer may change its marks. */
class MarkGuard implements EditFilterMergedContentHook {

	public function __construct( private readonly Namespaces $namespaces ) {
	}

	/** @inheritDoc */
	public function onEditFilterMergedContent(
		IContextSource $context,
		Content $content,
		Status $status,
		$summary,
		User $user,
		$minoredit
	): bool {
		$title = $context->getTitle();
		if ( !$title || !$this->namespaces->isForContributions( $title->getNamespace() ) || $content->isRedirect() ) {
			return true;
		}
		// Fetched here so that all other edits are spared building them.
		$services = MediaWikiServices::getInstance();
		$revisions = $services->getRevisionLookup();
		// Not from the index, which has no row for a page while it is a redirect.
		$first = $title->exists() ? $revisions->getFirstRevision( $title, IDBAccessObject::READ_LATEST ) : null;
		$authorId = $first?->getUser( RevisionRecord::RAW )?->getId() ?? 0;
		if ( !$first || ( $user->isRegistered() && $user->getId() === $authorId ) ) {
			return true;
		}
		$old = self::lastText( $revisions, $title->getId() );
		$renderer = $services->getContentRenderer();
		$new = $services->getContentTransformer()
			->preSaveTransform( $content, $title, $user, ParserOptions::newFromUser( $user ) );
		if (
			!$old ||
			$this->marks( $renderer, $context, $old ) === $this->marks( $renderer, $context, $new ) ||
			$user->isAllowed( 'footpath-admin' ) ||
			self::hasClaimed( $services, $user, $authorId )
		) {
			return true;
		}
		$status->fatal( 'footpath-mark-guarded' );
		return false;
	}

	/** That of the last revision that was no redirect. */
	private static function lastText( RevisionLookup $revisions, int $pageId ): ?Content {
		$revision = $revisions->getRevisionByPageId( $pageId, 0, IDBAccessObject::READ_LATEST );
		while ( $revision ) {
			$content = $revision->getContent( SlotRecord::MAIN, RevisionRecord::RAW );
			if ( $content && !$content->isRedirect() ) {
				return $content;
			}
			$revision = $revisions->getPreviousRevision( $revision, IDBAccessObject::READ_LATEST );
		}
		return null;
	}

	private function marks( ContentRenderer $renderer, IContextSource $context, Content $content ): array {
		$title = $context->getTitle();
		$isQuestion = $this->namespaces->isForQuestions( $title->getNamespace() );
		$markup = Markup::in( $renderer->getParserOutput( $content, $title ), $isQuestion );
		return [ $markup->retracted, $markup->solution?->getPrefixedDBkey() ];
	}

	/** An owner who has not claimed is refused like anyone else, or the edit would give them away. */
	private static function hasClaimed( MediaWikiServices $services, User $user, int $authorId ): bool {
		return $user->isRegistered()
			&& $services->getService( 'Footpath.Settings' )->faq
			&& $services->getService( 'Footpath.Owners' )->publicIds( [ $authorId ] )[$authorId] === $user->getId();
	}
}
