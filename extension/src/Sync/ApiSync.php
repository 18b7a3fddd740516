<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Api\ApiBase;
use MediaWiki\Api\ApiMain;
use MediaWiki\Api\ApiResult;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\MediaWikiServices;
use UnexpectedValueException;
use Wikimedia\ParamValidator\ParamValidator;
use Wikimedia\ParamValidator\TypeDef\IntegerDef;
use Wikimedia\ParamValidator\TypeDef\StringDef;

/** What the sidecar's modules share. docs/protocol.md is the contract. */
abstract class ApiSync extends ApiBase {

	public const PROTOCOL = 1;

	/** MediaWiki's `api` log would otherwise name members. */
	protected const UNLOGGED = [ ParamValidator::PARAM_SENSITIVE => true ];

	/** Not marked as required, or MediaWiki would complain of it before the protocol was compared. */
	protected const JSON =
		[ ParamValidator::PARAM_TYPE => 'text', ParamValidator::PARAM_DEFAULT => '' ] + self::UNLOGGED;
	protected const SIDECAR = [
		ParamValidator::PARAM_TYPE => 'string',
		ParamValidator::PARAM_DEFAULT => '',
		StringDef::PARAM_MAX_BYTES => 1024,
	];
	protected const HIGHEST_MARK = 2 ** 53;

	public function __construct( ApiMain $main, string $name, private readonly Tables $tables ) {
		parent::__construct( $main, $name );
	}

	abstract protected function answer( array $parameters ): array;

	/** @return array[] The definitions of the parameters other than `protocol`, `sidecar` and `mark` */
	abstract protected function parameters(): array;

	final public function execute(): void {
		$this->checkUserRightsAny( 'footpath-sync' );
		$parameters = $this->extractRequestParams();
		$protocol = $parameters['protocol'];
		if ( $protocol !== self::PROTOCOL ) {
			$this->dieWithError( [ 'apierror-footpath-protocol', $protocol, self::PROTOCOL ] );
		}
		if ( !$this->tables->exist() ) {
			$this->dieWithError( 'apierror-footpath-tables' );
		}
		if ( $parameters['sidecar'] !== '' ) {
			$this->requireInStep( $this->tenure(), $parameters );
		}
		$answer = $this->answer( $parameters );
		// Each module bounds its own answer, and the API's size check would silently leave all of it out.
		$this->getResult()->addValue( null, $this->getModuleName(), $answer, ApiResult::NO_SIZE_CHECK );
	}

	protected function tenure(): Tenure {
		return MediaWikiServices::getInstance()->getService( 'Footpath.StatusStore' )->tenure( latest: true );
	}

	protected function requireInStep( Tenure $tenure, array $parameters ): void {
		$this->requireServed( $tenure, $parameters['sidecar'] );
		if ( $parameters['mark'] && !$tenure->honours( $parameters['mark'] ) ) {
			$this->dieWithError( 'apierror-footpath-outofstep' );
		}
	}

	protected function requireServed( Tenure $tenure, string $sidecar ): void {
		if ( !$tenure->serves( $sidecar ) ) {
			$this->dieWithError( $this->msg( 'apierror-footpath-othersidecar' )->plaintextParams( $tenure->sidecar ) );
		}
	}

	/**
	 * @template T
	 * @param callable():T $read Reads JSON parameters through JsonFields
	 * @return T
	 */
	protected function validated( callable $read ): mixed {
		try {
			return $read();
		} catch ( UnexpectedValueException $problem ) {
			$this->dieWithError( [ 'apierror-footpath-badinput', wfEscapeWikiText( $problem->getMessage() ) ] );
		}
	}

	/** A JSON parameter that is left out counts as an empty list. */
	protected static function optionalList( array $parameters, string $name ): JsonFields {
		return JsonFields::fromParameter( $name, $parameters[$name] === '' ? '[]' : $parameters[$name] );
	}

	protected static function integer( int $min, ?int $max, int $default ): array {
		return [
			ParamValidator::PARAM_TYPE => 'integer',
			ParamValidator::PARAM_DEFAULT => $default,
			IntegerDef::PARAM_MIN => $min,
			IntegerDef::PARAM_MAX => $max,
			self::PARAM_RANGE_ENFORCE => true,
		];
	}

	/** @inheritDoc */
	final public function getAllowedParams(): array {
		return [
			'protocol' => [
				ParamValidator::PARAM_TYPE => 'integer',
				ParamValidator::PARAM_REQUIRED => true,
				self::PARAM_HELP_MSG => 'apihelp-footpath-param-protocol',
			],
			'sidecar' => self::SIDECAR + [ self::PARAM_HELP_MSG => 'apihelp-footpath-param-sidecar' ],
			'mark' =>
				self::integer( 0, self::HIGHEST_MARK, 0 ) + [ self::PARAM_HELP_MSG => 'apihelp-footpath-param-mark' ],
		] + $this->parameters();
	}

	/** @inheritDoc */
	public function needsToken(): string|false {
		return $this->isWriteMode() ? 'csrf' : false;
	}

	public function mustBePosted(): bool {
		return true;
	}

	public function isInternal(): bool {
		return true;
	}
}
