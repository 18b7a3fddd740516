<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\Content\Content;
use MediaWiki\Content\Renderer\ContentRenderer;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Faq\Index\Markup;
use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Hook\EditFilterMergedContentHook;
use MediaWiki\Hook\MovePageCheckPermissionsHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Status\Status;
use MediaWiki\Title\Title;
use MediaWiki\User\User;
use Wikimedia\Rdbms\IDBAccessObject;

/** Anyone may edit a contribution, but only its author or a maintainer may change its marks. */
class MarkGuard implements EditFilterMergedContentHook, MovePageCheckPermissionsHook {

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
		$old = $title->exists() && !self::mayMark( $user, $title )
			? self::lastText( $services->getRevisionLookup(), $title->getId() )
			: null;
		if ( !$old ) {
			return true;
		}
		$renderer = $services->getContentRenderer();
		$new = $services->getContentTransformer()
			->preSaveTransform( $content, $title, $user, ParserOptions::newFromUser( $user ) );
		if ( $this->marks( $renderer, $context, $old ) === $this->marks( $renderer, $context, $new ) ) {
			return true;
		}
		$status->fatal( 'footpath-mark-guarded' );
		return false;
	}

	/**
	 * In another namespace the markup means nothing, so an edit there could not be judged.
	 *
	 * @inheritDoc
	 */
	public function onMovePageCheckPermissions( $oldTitle, $newTitle, $user, $reason, $status ): void {
		[ $from, $to ] = [ $oldTitle->getNamespace(), $newTitle->getNamespace() ];
		if (
			$from !== $to &&
			( $this->namespaces->isForContributions( $from ) || $this->namespaces->isForContributions( $to ) ) &&
			!self::mayMark( $user, $oldTitle )
		) {
			$status->fatal( 'footpath-mark-guarded-move' );
		}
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
	private static function mayMark( User $user, Title $page ): bool {
		$services = MediaWikiServices::getInstance();
		// Not from the index, which has no row for a page while it is a redirect.
		$author = $services->getRevisionLookup()->getFirstRevision( $page, IDBAccessObject::READ_LATEST )
			?->getUser( RevisionRecord::RAW )?->getId() ?? 0;
		$claimant = $services->getService( 'Footpath.Owners' )->publicIds( [ $author ] )[$author];
		return $user->isAllowed( 'footpath-admin' )
			|| ( $user->isRegistered() && in_array( $user->getId(), [ $author, $claimant ], true ) );
	}
}
