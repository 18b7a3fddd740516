<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\Content\TextContent;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Faq\Index\Markup;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Faq\View\Contribution;
use MediaWiki\Extension\Footpath\Faq\View\ContributionLookup;
use MediaWiki\Extension\Footpath\Pseudonyms\Owners;
use MediaWiki\Extension\Footpath\Pseudonyms\Poster;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\SlotRecord;
use StatusValue;
use Wikimedia\Rdbms\IDBAccessObject;

/** Sets or clears a mark, by an edit under the name that made the page. */
class MarkCommand {

	public function __construct(
		private readonly ContributionLookup $contributions,
		private readonly RevisionLookup $revisions,
		private readonly Owners $owners,
		private readonly Poster $poster
	) {
	}

	public function retract( IContextSource $context, Contribution $response, bool $retracted ): StatusValue {
		if ( $response->kind === Kind::Question ) {
			return StatusValue::newFatal( 'footpath-mark-invalid' );
		}
		$call = $retracted ? Markup::call( Markup::RETRACTED ) : '';
		return $this->edit( $context, $response, Markup::RETRACTED, $call, $retracted ? 'retract' : 'restore' );
	}

	public function solve(
		IContextSource $context,
		Contribution $question,
		Contribution $answer,
		bool $solves
	): StatusValue {
		$targets = array_column( $this->contributions->targetsOf( $context->getAuthority(), $answer->id ), 'id' );
		if ( $answer->kind !== Kind::Answer || !in_array( $question->id, $targets, true ) ) {
			return StatusValue::newFatal( 'footpath-mark-invalid' );
		}
		$call = $solves ? Markup::call( Markup::SOLVED, $answer->title ) : '';
		return $this->edit( $context, $question, Markup::SOLVED, $call, $solves ? 'solve' : 'unsolve' );
	}

	private function edit(
		IContextSource $context,
		Contribution $page,
		string $function,
		string $call,
		string $mark
	): StatusValue {
		if ( !$this->owners->actsAs( $context->getUser(), $page->userId ) ) {
			return StatusValue::newFatal( 'footpath-mark-not-yours' );
		}
		$revision = $this->revisions->getRevisionByPageId( $page->id, 0, IDBAccessObject::READ_LATEST );
		$content = $revision?->getContent( SlotRecord::MAIN );
		if ( !$content instanceof TextContent ) {
			return StatusValue::newFatal( 'footpath-mark-invalid' );
		}
		return $this->poster->postAs( $context, $page->userId, [
			'title' => $page->title->getPrefixedText(),
			'text' => Markup::replace( $function, $call, $content->getText() ),
			'summary' => $context->msg( "footpath-mark-edit-$mark" )->inContentLanguage()->text(),
			'baserevid' => $revision->getId(),
			'nocreate' => true,
			'watchlist' => 'nochange',
		] );
	}
}
