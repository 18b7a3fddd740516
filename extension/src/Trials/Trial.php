<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;
use stdClass;

/** One trial. Its arms are numbered: 0 is learned, 1 is what a wiki has without Footpath, and 2 is random. */
class Trial {

	public const ARMS = [ 0, 1, 2 ];
	public const MAX_ID = 0x7FFFFFFF;
	public const MAX_STATEMENTS = 5;
	public const POINTS = 5;

	public readonly int $id;
	public readonly Kind $kind;
	/** Until it has its final result. */
	public readonly bool $open;
	/** running, stopped or complete */
	public readonly string $state;
	public readonly int $started;
	/** When it ended, or at the latest will. */
	public readonly int $ended;
	public readonly int $planned;
	/** @var string[] */
	public readonly array $statements;
	/** JSON, or empty. */
	public readonly string $result;

	public function __construct( stdClass $row ) {
		$this->id = (int)$row->ftr_id;
		$this->kind = Kind::from( $row->ftr_kind );
		$this->open = $row->ftr_open !== null;
		$this->state = $row->ftr_state;
		$this->started = (int)$row->ftr_started;
		$this->ended = (int)$row->ftr_ended;
		$this->planned = (int)$row->ftr_planned;
		$this->statements = json_decode( $row->ftr_statements );
		$this->result = $row->ftr_result;
	}

	public function isRunning(): bool {
		return $this->state === 'running' && time() < $this->ended;
	}

	public function page(): Title {
		return SpecialPage::getTitleFor( 'Trials', (string)$this->id );
	}
}
