<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\ForYou\ApiForYou;
use MediaWiki\Extension\Footpath\ForYou\RequestLimiter;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Title\Title;
use Wikimedia\ParamValidator\ParamValidator;

/** The list of the caller's arm, asked for as its place comes on screen. Serving it records the exposure. */
class ApiList extends ApiReader {

	private const ASKS_ONE_IN = 4;

	public function __construct(
		ApiMain $main,
		string $name,
		private readonly Settings $settings,
		private readonly TrialStore $trials,
		private readonly Enrolment $enrolment,
		private readonly RequestLimiter $limiter,
		private readonly LineupLookup $lineups,
		private readonly ExposureStore $exposures
	) {
		parent::__construct( $main, $name );
	}

	protected function answer( array $parameters ): array {
		$trial = $this->trials->running()[$parameters['kind']] ?? null;
		$reader = $trial?->kind->isPossible( $this->settings ) ? $this->enrolment->participant( $trial, $this ) : null;
		if ( !$reader ) {
			return [ 'html' => '' ];
		}
		if ( !$this->limiter->admits( $this->getUser(), $this->getRequest() ) ) {
			$this->dieWithError( 'apierror-ratelimited' );
		}
		$page = Title::newFromID( $parameters['pageid'] );
		if ( !$page || !$this->getAuthority()->authorizeRead( 'read', $page ) ) {
			$this->dieWithError( 'apierror-missingtitle' );
		}
		$visit = ApiForYou::visit( $parameters['visit'] );
		$lineup = $this->lineups->at( $trial, $page, $this, $visit, $parameters['exclude'] ?? [] );
		if ( !$lineup->arms ) {
			return [ 'html' => '' ];
		}
		$counts = $this->exposures->add( $reader, $parameters['id'], $page->getId() );
		$asks = $counts && hexdec( $parameters['id'][0] ) % self::ASKS_ONE_IN === 0;
		$html = ( new ListRenderer( $this, $trial ) )->html( $lineup->pins, $lineup->arms[$reader->arm], $asks );
		return [ 'trial' => $trial->id, 'html' => $html ];
	}

	/** @inheritDoc */
	public function getAllowedParams(): array {
		return [
			'kind' => [ ParamValidator::PARAM_TYPE => array_column( Kind::cases(), 'value' ) ] + self::REQUIRED,
			'id' => self::REQUIRED,
			'pageid' => [ ParamValidator::PARAM_TYPE => 'integer' ] + self::REQUIRED,
			'visit' => [
				ParamValidator::PARAM_TYPE => 'text',
				ParamValidator::PARAM_DEFAULT => '[]',
				ParamValidator::PARAM_SENSITIVE => true,
			],
			'exclude' => [ ParamValidator::PARAM_TYPE => 'integer', ParamValidator::PARAM_ISMULTI => true ],
		];
	}
}
