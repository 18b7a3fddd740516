<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Recording;

use MediaWiki\Api\ApiBase;
use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use UnexpectedValueException;
use Wikimedia\ParamValidator\ParamValidator;

/** Takes the views that the script in a reader's browser has measured. */
class ApiBeacon extends ApiBase {

	private const MAX_BYTES = 8192;
	private const MAX_VIEWS = 30;

	public function __construct(
		ApiMain $main,
		string $name,
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly ReaderScreen $screen,
		private readonly ViewRecorder $recorder,
		private readonly RefusalTally $tally
	) {
		parent::__construct( $main, $name );
	}

	public function execute(): void {
		// MediaWiki sets its replication cookies after any write, unless the page output is disabled.
		$this->getOutput()->disable();
		if ( !$this->settings->record || !$this->tables->exist() ) {
			$this->dieWithError( 'apierror-footpath-notrecording' );
		}
		[ 'views' => $json, 'member' => $member ] = $this->extractRequestParams();
		try {
			$views = self::parse( $json );
		} catch ( UnexpectedValueException $problem ) {
			$this->tally->add( Refusal::Invalid, 1 );
			$this->answer( [ 'refused' => Refusal::Invalid->value, 'problem' => $problem->getMessage() ] );
			return;
		}
		$refusal = $this->refusalOfSender( $member );
		if ( $refusal ) {
			$this->tally->add( $refusal, count( $views ) );
		} elseif ( $member ) {
			$erasedAt = $this->screen->erasedAt( $this->getUser() );
			$views = array_values( array_filter( $views, static fn ( View $view ) => $view->time >= $erasedAt ) );
			$refusal = $views ? $this->recorder->recordMember( $member, $views ) : null;
		} else {
			$refusal = $this->recorder->recordAnonymous( $this->getRequest()->getIP(), $views );
		}
		$this->answer( $refusal ? [ 'refused' => $refusal->value ] : [ 'recorded' => count( $views ) ] );
	}

	/** @return View[] */
	private static function parse( string $json ): array {
		if ( strlen( $json ) > self::MAX_BYTES ) {
			throw new UnexpectedValueException( 'views must be at most ' . self::MAX_BYTES . ' bytes' );
		}
		$now = microtime( true );
		return array_map(
			static fn ( JsonFields $view ) => View::fromBeacon( $view, $now ),
			JsonFields::fromParameter( 'views', $json )->objects( 'views', self::MAX_VIEWS )
		) ?: throw new UnexpectedValueException( 'views must not be empty' );
	}

	private function refusalOfSender( int $member ): ?Refusal {
		$user = $this->getUser();
		// A request that does not say where it is from carries no other person's authority, unless it names a member.
		if ( !( ReaderScreen::isFromThisWiki( $this->getRequest(), $this->getConfig() ) ?? !$member ) ) {
			return Refusal::CrossSite;
		}
		if ( $member && !( $user->isNamed() && $user->getId() === $member ) ) {
			return Refusal::Account;
		}
		return $this->screen->refusalOf( $user, $this->getRequest() );
	}

	/** Refusals are not API errors, because an error would roll the tally back. */
	private function answer( array $answer ): void {
		$this->getResult()->addValue( null, $this->getModuleName(), $answer + [ 'recorded' => 0 ] );
	}

	/** @inheritDoc */
	public function getAllowedParams(): array {
		// The API's log would put what was read beside the reader's name and address.
		$unlogged = [ ParamValidator::PARAM_SENSITIVE => true ];
		return [
			'views' => [ ParamValidator::PARAM_TYPE => 'text', ParamValidator::PARAM_DEFAULT => '' ] + $unlogged,
			'member' => [ ParamValidator::PARAM_TYPE => 'integer', ParamValidator::PARAM_DEFAULT => 0 ] + $unlogged,
		];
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
