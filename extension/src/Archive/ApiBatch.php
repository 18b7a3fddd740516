<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Sync\ApiSync;
use Wikimedia\ParamValidator\ParamValidator;

/** What the import's modules share. A request is one transaction, and a short one, since on SQLite all else waits. */
abstract class ApiBatch extends ApiSync {

	private const MAX_SECONDS = 1;

	/** @return array<string,callable(JsonFields):array> By name */
	abstract protected function steps(): array;

	protected function answer( array $parameters ): array {
		$block = $this->getAuthority()->getBlock();
		if ( $block?->isSitewide() ) {
			$this->dieBlocked( $block );
		}
		$step = $this->steps()[$parameters['step']];
		return $this->validated( static fn () => $step( JsonFields::fromJson( $parameters['order'] ?: '{}' ) ) );
	}

	/**
	 * @template T
	 * @param T[] $items
	 * @param callable(T):mixed $work
	 * @return array The results for as many as there was time for, which is at least one
	 */
	protected static function inTime( array $items, callable $work ): array {
		$deadline = microtime( true ) + self::MAX_SECONDS;
		$results = [];
		foreach ( $items as $item ) {
			$results[] = $work( $item );
			if ( microtime( true ) > $deadline ) {
				break;
			}
		}
		return $results;
	}

	protected function parameters(): array {
		return [
			'step' => [
				ParamValidator::PARAM_TYPE => array_keys( $this->steps() ),
				ParamValidator::PARAM_REQUIRED => true,
			],
			'order' => self::JSON,
		];
	}

	public function isWriteMode(): bool {
		return true;
	}
}
