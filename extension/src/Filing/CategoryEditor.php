<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Content\WikitextContent;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Demand\OrdinaryEdit;
use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\Parser\ParserFactory;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Title\Title;
use StatusValue;
use Wikimedia\Rdbms\IDBAccessObject;

/** Puts a page in a category by an ordinary edit of the requesting user. */
class CategoryEditor {

	public function __construct(
		private readonly RevisionLookup $revisions,
		private readonly ParserOutputAccess $renderings,
		private readonly ParserFactory $parsers
	) {
	}

	/**
	 * @param string $misfiled The category to take it out of, or empty
	 * @return StatusValue With an Outcome
	 */
	public function file( IContextSource $context, Title $page, string $category, string $misfiled ): StatusValue {
		$revision = $this->revisions->getRevisionByPageId( $page->getId(), 0, IDBAccessObject::READ_LATEST );
		$content = $revision?->getContent( SlotRecord::MAIN );
		if ( !$content instanceof WikitextContent ) {
			return StatusValue::newFatal( 'footpath-filing-not-wikitext' );
		}
		$new = Title::makeTitle( NS_CATEGORY, $category );
		$old = $misfiled === '' ? null : Title::makeTitle( NS_CATEGORY, $misfiled );
		$current = array_flip( $this->categoriesOf( $page, $revision ) );
		if ( isset( $current[$new->getDBkey()] ) || ( $old && !isset( $current[$old->getDBkey()] ) ) ) {
			return StatusValue::newFatal( 'footpath-filing-stale' );
		}
		$links = new CategoryLinks( $this->parsers->getMainInstance()->getStripList() );
		$text = $old ? $links->replace( $content->getText(), $old, $new ) : $content->getText();
		$moved = $text !== $content->getText();
		$summary = $context->msg( $moved ? 'footpath-filing-summary-move' : 'footpath-filing-summary-add' )
			->plaintextParams( $new->getPrefixedText(), $old?->getPrefixedText() ?? '' );
		$status = OrdinaryEdit::save( $context, $page, $summary, [
			'text' => $moved ? $text : $links->add( $text, $new ),
			'baserevid' => $revision->getId(),
			'nocreate' => 1,
		] );
		return $status->isOK()
			? StatusValue::newGood( $moved ? Outcome::Moved : ( $old ? Outcome::AddedBeside : Outcome::Added ) )
			: $status;
	}

	/** @return string[] With underscores */
	private function categoriesOf( Title $page, RevisionRecord $revision ): array {
		$record = $page->toPageRecord( IDBAccessObject::READ_LATEST );
		$rendering = $this->renderings->getParserOutput( $record, ParserOptions::newFromAnon(), $revision );
		return $rendering->getValue()?->getCategoryNames() ?? [];
	}
}
