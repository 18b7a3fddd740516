<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Api\ApiMain;
use Wikimedia\ParamValidator\ParamValidator;

/** Notes a click in a list, or an answer about it. Only the browser that was shown the list knows its id. */
class ApiReaction extends ApiReader {

	public function __construct(
		ApiMain $main,
		string $name,
		private readonly TrialStore $trials,
		private readonly Enrolment $enrolment,
		private readonly ExposureStore $exposures
	) {
		parent::__construct( $main, $name );
	}

	protected function answer( array $parameters ): array {
		[ 'trial' => $trialId, 'id' => $id, 'reaction' => $reaction ] = $parameters;
		$taken = in_array( $trialId, array_column( $this->trials->running(), 'id' ), true )
			&& $this->enrolment->admits( $this );
		if ( $taken && $reaction === 'click' ) {
			$this->exposures->noteClick( $trialId, $id );
		} elseif ( $taken ) {
			$this->exposures->noteRelevance( $trialId, $id, $reaction === 'yes' );
		}
		return [ 'taken' => $taken ];
	}

	/** @inheritDoc */
	public function getAllowedParams(): array {
		return [
			'trial' => [ ParamValidator::PARAM_TYPE => 'integer' ] + self::REQUIRED,
			'id' => self::REQUIRED,
			'reaction' => [ ParamValidator::PARAM_TYPE => [ 'click', 'yes', 'no' ] ] + self::REQUIRED,
		];
	}
}
