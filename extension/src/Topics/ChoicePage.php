<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Content\WikitextContent;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Demand\OrdinaryEdit;
use MediaWiki\Message\Message;
use MediaWiki\Page\PageReference;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Revision\RevisionRenderer;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Title\Title;
use StatusValue;
use Wikimedia\Rdbms\IDBAccessObject;

/** The project page on which editors rename and hide topics. */
class ChoicePage {

	public const NAME = 'footpath-topic-name';
	public const HIDE = 'footpath-topic-hide';

	public function __construct(
		private readonly RevisionLookup $revisions,
		private readonly RevisionRenderer $renderer,
		private readonly Publisher $publisher
	) {
	}

	public static function title(): Title {
		return Title::makeTitleSafe( NS_PROJECT, wfMessage( 'footpath-topics-page' )->inContentLanguage()->text() )
			?? Title::makeTitle( NS_PROJECT, 'Footpath topics' );
	}

	public static function is( PageReference $page ): bool {
		return $page->getNamespace() === NS_PROJECT && self::title()->isSamePageAs( $page );
	}

	/** Makes the page's latest text count, or takes all choices back if there is no such page. */
	public function apply(): void {
		$revision = $this->latest();
		$output = $revision ? $this->renderer->getRenderedRevision( $revision )?->getRevisionParserOutput() : null;
		$names = [];
		foreach ( array_keys( $output?->getExtensionData( self::NAME ) ?? [] ) as $entry ) {
			[ $id, $name ] = explode( '|', $entry, 2 );
			$names[$id] = $name;
		}
		$hidden = $output?->getExtensionData( self::HIDE ) ?? [];
		$choices = [];
		foreach ( array_keys( $names + $hidden ) as $id ) {
			$choices[$id] = new Choice( $names[$id] ?? '', isset( $hidden[$id] ) );
		}
		$this->publisher->replaceChoices( $choices );
	}

	/**
	 * Edits the page as the requesting user.
	 *
	 * @param string $function NAME or HIDE
	 * @param ?string $rest The wikitext after the id in a call that replaces the topic's others, or null for none
	 */
	public function edit(
		IContextSource $context, string $function, int $id, ?string $rest, Message $summary
	): StatusValue {
		$revision = $this->latest();
		$content = $revision?->getContent( SlotRecord::MAIN );
		if ( $revision && ( !$content instanceof WikitextContent || $content->isRedirect() ) ) {
			return self::byHand();
		}
		$old = $content?->getText() ?? $context->msg( 'footpath-topics-page-text' )->inContentLanguage()->plain();
		$call = "\\{\\{\\s*#$function:\\s*$id\\s*(?:\\|[^{}]*)?\\}\\}";
		$text = preg_replace( "/^[*#:]*\\h*$call\\h*(?:\\n|\\z)|$call/imu", '', $old );
		if ( $rest !== null ) {
			$text = rtrim( $text ) . "\n* {{#$function:$id$rest}}";
		} elseif ( $text === $old ) {
			return self::byHand();
		}
		$base = $revision ? [ 'baserevid' => $revision->getId(), 'nocreate' => 1 ] : [ 'createonly' => 1 ];
		return OrdinaryEdit::save( $context, self::title(), $summary, [ 'text' => $text ] + $base );
	}

	private function latest(): ?RevisionRecord {
		return $this->revisions->getRevisionByTitle( self::title(), 0, IDBAccessObject::READ_LATEST );
	}

	private static function byHand(): StatusValue {
		return StatusValue::newFatal( 'footpath-topics-by-hand', OrdinaryEdit::target( self::title() ) );
	}
}
