<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Sync\ApiSync;
use Wikimedia\ParamValidator\ParamValidator;

/** Tells the sidecar of the trials, and of what readers did in one. */
class ApiState extends ApiSync {

	private const MAX_EXPOSURES = 5000;

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly TrialStore $trials,
		private readonly ExposureStore $exposures
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		[ 'trial' => $trialId, 'after' => $after, 'limit' => $limit ] = $parameters;
		$exposures = $trialId ? $this->exposures->after( $trialId, $after, $limit ) : [];
		$results = $parameters['results'] ? array_column( $this->trials->latest(), 'result' ) : [];
		return [
			'trials' => array_map( static fn ( Trial $trial ) => [
				'id' => $trial->id,
				'kind' => $trial->kind->value,
				'state' => $trial->state,
				'started' => $trial->started,
				'ended' => $trial->ended,
				'planned' => $trial->planned,
				'statements' => $trial->statements,
			], array_values( $this->trials->unsettled() ) ),
			'results' => array_values( array_filter( $results ) ),
			'exposures' => $exposures,
			'next' => count( $exposures ) === $limit ? end( $exposures )['id'] : null,
		];
	}

	protected function parameters(): array {
		return [
			'results' => self::integer( 0, 1, 0 ),
			'trial' => self::integer( 0, Trial::MAX_ID, 0 ),
			'after' => [ ParamValidator::PARAM_TYPE => 'string', ParamValidator::PARAM_DEFAULT => '' ],
			'limit' => self::integer( 1, self::MAX_EXPOSURES, self::MAX_EXPOSURES ),
		];
	}
}
