<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Title\Title;
use stdClass;

/** What the ledger knows of one post. */
class Entry {

	public const COMMENT = 'comment';
	public const ALIAS = 'alias';
	public const CATEGORY = 'category';
	/** The value of fia_withheld while people's revisions may still hold the post. */
	public const LINGERING = 2;

	public readonly int $id;
	public readonly string $key;
	public readonly int $run;
	/** Null for a comment, a category and an alias. */
	public readonly ?Kind $kind;
	public readonly bool $isComment;
	public readonly bool $isCategory;
	public readonly string $parent;
	public readonly string $question;
	public readonly string $person;
	public readonly int $time;
	public readonly int $votes;
	public readonly bool $withheld;
	public readonly ?Credit $credit;
	public readonly ?Title $reserved;
	public readonly int $pageId;
	public readonly int $revision;
	/** Null until the page is made, and once it is deleted. */
	public readonly ?Title $page;

	public function __construct( stdClass $row ) {
		$this->id = (int)$row->fia_id;
		$this->key = $row->fia_key;
		$this->run = (int)$row->fia_run;
		$this->kind = Kind::tryFrom( $row->fia_kind );
		$this->isComment = $row->fia_kind === self::COMMENT;
		$this->isCategory = $row->fia_kind === self::CATEGORY;
		$this->parent = $row->fia_parent;
		$this->question = $row->fia_question;
		$this->person = $row->fia_person;
		$this->time = (int)$row->fia_time;
		$this->votes = (int)$row->fia_votes;
		$this->withheld = (bool)$row->fia_withheld;
		$this->credit = Credit::fromJson( $row->fia_credit );
		$this->reserved = $row->fia_title === null ? null : Title::newFromDBkey( $row->fia_title );
		$this->pageId = (int)$row->fia_page;
		$this->revision = (int)$row->fia_revision;
		$this->page = $row->page_title === null
			? null
			: Title::makeTitle( (int)$row->page_namespace, $row->page_title );
	}

	/** The title that its page has, or is about to have. */
	public function title(): ?Title {
		return $this->page ?? $this->reserved;
	}

	/** Where a link to the post itself leads. */
	public function linkTarget(): ?Title {
		return $this->withheld && !$this->page ? null : $this->title();
	}

	/** @return ?string Why it is not to be written, as docs/protocol-faq.md names it */
	public function obstacle(): ?string {
		return match ( true ) {
			$this->withheld => 'forgotten',
			$this->page !== null => 'present',
			$this->pageId > 0 => 'deleted',
			default => null,
		};
	}
}
