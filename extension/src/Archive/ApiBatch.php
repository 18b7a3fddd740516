<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;
use Wikimedia\ParamValidator\ParamValidator;

/** Runs a step of an import or its undoing. A request is one transaction, and short, since on SQLite all else waits. */
class ApiBatch extends ApiSync {

	public function __construct( ApiMain $main, string $name, Tables $tables, private readonly Steps $steps ) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$bot = $this->getAuthority();
		$block = $bot->getBlock();
		if ( $block?->isSitewide() ) {
			$this->dieBlocked( $block );
		}
		$step = $this->steps->all()[$parameters['step']];
		return $this->validated( static fn () => $step( JsonFields::fromJson( $parameters['order'] ?: '{}' ), $bot ) );
	}

	protected function parameters(): array {
		return [
			'step' => [
				ParamValidator::PARAM_TYPE => array_keys( $this->steps->all() ),
				ParamValidator::PARAM_REQUIRED => true,
			],
			'order' => self::JSON,
		];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
