<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\JsonFields;
use stdClass;

/** What the sidecar has published about one question. */
class Demand {

	public const COLUMNS = [
		'fqu_page', 'fqu_ranked', 'fqu_demand', 'fqu_importance', 'fqu_ratings', 'fqu_answers', 'fqu_wanted',
		'fqu_group', 'fqu_duplicate', 'fqu_retire',
	];
	private const MAX_INT = 0x7FFFFFFF;

	/**
	 * @param int $millionths Of the demand, so that a position in the ranking compares exactly
	 * @param ?int $tenths Of the importance, which is as finely as it is shown
	 */
	public function __construct(
		public readonly int $pageId,
		public readonly bool $ranked = false,
		public readonly int $millionths = 0,
		public readonly ?int $tenths = null,
		public readonly int $ratings = 0,
		public readonly int $answers = 0,
		public readonly bool $wanted = false,
		public readonly int $group = 0,
		public readonly int $duplicate = 0,
		public readonly bool $retire = false
	) {
	}

	public static function fromJson( JsonFields $fields ): self {
		return new self(
			$fields->pageId( 'page' ),
			true,
			(int)round( $fields->number( 'demand', 10 ) * 1e6 ),
			$fields->has( 'importance' ) ? (int)round( $fields->number( 'importance', 5 ) * 10 ) : null,
			$fields->int( 'ratings', 0, self::MAX_INT ),
			$fields->int( 'answers', 0, self::MAX_INT ),
			$fields->flag( 'wanted' ),
			$fields->int( 'group', 0, self::MAX_INT ),
			$fields->int( 'duplicate', 0, 0xFFFFFFFF ),
			$fields->flag( 'retire' )
		);
	}

	public static function fromRow( stdClass $row ): self {
		return new self(
			(int)$row->fqu_page,
			(bool)$row->fqu_ranked,
			(int)$row->fqu_demand,
			$row->fqu_importance === null ? null : (int)$row->fqu_importance,
			(int)$row->fqu_ratings,
			(int)$row->fqu_answers,
			(bool)$row->fqu_wanted,
			(int)$row->fqu_group,
			(int)$row->fqu_duplicate,
			(bool)$row->fqu_retire
		);
	}

	public function toRow(): array {
		return [
			'fqu_page' => $this->pageId,
			'fqu_ranked' => (int)$this->ranked,
			'fqu_demand' => $this->millionths,
			'fqu_importance' => $this->tenths,
			'fqu_ratings' => $this->ratings,
			'fqu_answers' => $this->answers,
			'fqu_wanted' => (int)$this->wanted,
			'fqu_group' => $this->group,
			'fqu_duplicate' => $this->duplicate,
			'fqu_repeats' => (int)( $this->duplicate > 0 ),
			'fqu_retire' => (int)$this->retire,
		];
	}
}
