<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Title\Title;
use stdClass;

/** A page in another page's list. */
class Entry {

	/** From `page` as `target` and `footpath_page` as `described`. They spare the Title all queries of its own. */
	public const FIELDS = [
		'page_id' => 'target.page_id',
		'page_namespace' => 'target.page_namespace',
		'page_title' => 'target.page_title',
		'page_is_redirect' => 'target.page_is_redirect',
		'page_latest' => 'target.page_latest',
		'page_len' => 'target.page_len',
		'fpp_revision' => 'described.fpp_revision',
		'fpp_description' => 'described.fpp_description',
	];

	public readonly int $pageId;
	public readonly string $description;
	private ?Title $title = null;

	public function __construct(
		private readonly stdClass $row,
		public readonly Reason $reason,
		public readonly bool $linked = false
	) {
		$this->pageId = (int)$row->page_id;
		$this->description = self::descriptionIn( $row );
	}

	/** A sentence from an earlier revision may since have been removed or suppressed. */
	public static function descriptionIn( stdClass $row ): string {
		return (int)$row->fpp_revision === (int)$row->page_latest ? (string)$row->fpp_description : '';
	}

	/** Made on demand, as most of a list is never shown. */
	public function title(): Title {
		$this->title ??= Title::newFromRow( $this->row );
		return $this->title;
	}
}
