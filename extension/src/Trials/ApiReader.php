<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Api\ApiBase;
use MediaWiki\Extension\Footpath\JsonFields;
use UnexpectedValueException;
use Wikimedia\ParamValidator\ParamValidator;

/** What the modules that a reader's browser calls share. They take only POSTs, which no cache keeps. */
abstract class ApiReader extends ApiBase {

	protected const REQUIRED = [ ParamValidator::PARAM_TYPE => 'string', ParamValidator::PARAM_REQUIRED => true ];

	abstract protected function answer( array $parameters ): array;

	final public function execute(): void {
		// MediaWiki sets its replication cookies after any write, unless the page output is disabled.
		$this->getOutput()->disable();
		$parameters = $this->extractRequestParams();
		try {
			JsonFields::fromParameter( 'id', json_encode( $parameters['id'] ) )->hex( 'id', 16 );
			$this->getResult()->addValue( null, $this->getModuleName(), $this->answer( $parameters ) );
		} catch ( UnexpectedValueException $problem ) {
			$this->dieWithError( [ 'apierror-footpath-badinput', wfEscapeWikiText( $problem->getMessage() ) ] );
		}
	}

	public function mustBePosted(): bool {
		return true;
	}

	public function isWriteMode(): bool {
		return true;
	}

	public function isInternal(): bool {
		return true;
	}
}
