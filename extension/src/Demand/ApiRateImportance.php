<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Api\ApiBase;
use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Interests\Statement;
use MediaWiki\Title\Title;
use Wikimedia\ParamValidator\ParamValidator;
use Wikimedia\ParamValidator\TypeDef\IntegerDef;

/** Gives, changes, confirms or withdraws the caller's rating of a question. */
class ApiRateImportance extends ApiBase {

	public function __construct( ApiMain $main, string $name, private readonly ImportanceCommand $command ) {
		parent::__construct( $main, $name );
	}

	public function execute(): void {
		$parameters = $this->extractRequestParams();
		// One answer for a page that is missing and for one that the caller may not read.
		$page = Title::newFromID( $parameters['pageid'] );
		if ( !$page ) {
			$this->dieWithError( 'footpath-demand-refused-page', 'footpath-page' );
		}
		$status = $this->command->rateIfAllowed( $this->getUser(), $page, $parameters['rating'] );
		if ( !$status->isOK() ) {
			$this->dieStatus( $status );
		}
		$this->getResult()->addValue( null, $this->getModuleName(), [
			'pageid' => $page->getId(),
			'rating' => $parameters['rating'],
		] );
	}

	/** @inheritDoc */
	public function getAllowedParams(): array {
		return [
			'pageid' => [ ParamValidator::PARAM_TYPE => 'integer', ParamValidator::PARAM_REQUIRED => true ],
			'rating' => [
				ParamValidator::PARAM_TYPE => 'integer',
				ParamValidator::PARAM_REQUIRED => true,
				IntegerDef::PARAM_MIN => 0,
				IntegerDef::PARAM_MAX => Statement::MAX_LEVEL,
				self::PARAM_RANGE_ENFORCE => true,
			],
		];
	}

	public function needsToken(): string {
		return 'csrf';
	}

	public function mustBePosted(): bool {
		return true;
	}

	public function isWriteMode(): bool {
		return true;
	}
}
