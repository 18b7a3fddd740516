<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Extension\Footpath\Archive\Credit;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Page\PageRecord;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Title\Title;
use stdClass;

/** A question, answer, elaboration or rebuttal, with what the sidecar last said of it. */
class Contribution {

	public readonly int $id;
	public readonly Title $title;
	public readonly Kind $kind;
	public readonly int $userId;
	public readonly bool $userHidden;
	/** Null unless it was imported from an archive. */
	public readonly ?Credit $credit;
	public readonly int $time;
	public readonly bool $retracted;
	public readonly bool $namesSource;
	public readonly int $source;
	public readonly string $section;
	public readonly int $solution;
	public readonly string $dispute;
	public readonly int $restsOn;
	/** @var array{int,bool,bool}[] The page of each attached one, and whether it is weak and fresh */
	public readonly array $order;

	public function __construct( stdClass $row, public readonly PageRecord $page ) {
		$this->id = (int)$row->page_id;
		$this->title = Title::newFromRow( $row );
		$this->kind = Kind::from( $row->fco_kind );
		$this->userId = (int)$row->fco_user;
		$this->userHidden = $row->rev_deleted === null || $row->fia_withheld
			|| ( (int)$row->rev_deleted & RevisionRecord::DELETED_USER );
		$this->credit = $this->userHidden ? null : Credit::fromJson( $row->fia_credit );
		$this->time = (int)$row->fco_time;
		$this->retracted = (bool)$row->fco_retracted;
		$this->namesSource = $row->frf_role !== null && $this->kind !== Kind::Question;
		$this->source = (int)$row->fco_source;
		$this->section = $row->fco_section;
		$this->solution = (int)$row->fco_solution;
		$this->dispute = $row->fst_dispute ?? '';
		$this->restsOn = (int)$row->fst_rests_on;
		$this->order = json_decode( $row->fst_attached ?? '[]' );
	}

	/** Its place on a page that shows it. */
	public static function anchor( int $pageId ): string {
		return "footpath-contribution-$pageId";
	}
}
