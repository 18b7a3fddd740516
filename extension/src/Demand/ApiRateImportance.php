<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Rating\ApiRate;
use MediaWiki\Title\Title;
use Wikimedia\ParamValidator\ParamValidator;

/** Gives, changes, confirms or withdraws the caller's rating of a question. */
class ApiRateImportance extends ApiRate {

	/** One answer for a page that is missing and for one that the caller may not read. */
	protected function page( array $parameters ): Title {
		return Title::newFromID( $parameters['pageid'] )
			?? $this->dieWithError( 'footpath-demand-refused-page', 'footpath-page' );
	}

	/** @inheritDoc */
	public function getAllowedParams(): array {
		return [
			'pageid' => [ ParamValidator::PARAM_TYPE => 'integer', ParamValidator::PARAM_REQUIRED => true ],
			'rating' => parent::getAllowedParams()['rating'],
		];
	}
}
