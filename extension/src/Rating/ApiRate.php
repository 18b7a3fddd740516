<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Rating;

use MediaWiki\Api\ApiBase;
use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Interests\Statement;
use MediaWiki\Title\Title;
use Wikimedia\ParamValidator\ParamValidator;
use Wikimedia\ParamValidator\TypeDef\IntegerDef;

/** Gives, changes or withdraws the caller's rating of a page. */
class ApiRate extends ApiBase {

	public function __construct( ApiMain $main, string $name, private readonly RatingTaker $command ) {
		parent::__construct( $main, $name );
	}

	public function execute(): void {
		$parameters = $this->extractRequestParams();
		$page = $this->page( $parameters );
		$status = $this->command->rateIfAllowed( $this->getUser(), $page, $parameters['rating'] );
		if ( !$status->isOK() ) {
			$this->dieStatus( $status );
		}
		$this->getResult()->addValue( null, $this->getModuleName(), [
			'pageid' => $page->getId(),
			'rating' => $parameters['rating'],
		] );
	}

	protected function page( array $parameters ): Title {
		return $this->getTitleFromTitleOrPageId( $parameters );
	}

	/** @inheritDoc */
	public function getAllowedParams(): array {
		return [
			// Sensitive parameters stay out of the wiki's API log.
			'title' => [ ParamValidator::PARAM_TYPE => 'string', ParamValidator::PARAM_SENSITIVE => true ],
			'pageid' => [ ParamValidator::PARAM_TYPE => 'integer', ParamValidator::PARAM_SENSITIVE => true ],
			'rating' => [
				ParamValidator::PARAM_TYPE => 'integer',
				ParamValidator::PARAM_REQUIRED => true,
				ParamValidator::PARAM_SENSITIVE => true,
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
