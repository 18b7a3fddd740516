<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\ForYou;

use MediaWiki\Api\ApiBase;
use MediaWiki\Api\ApiMain;
use MediaWiki\Api\ApiResult;
use MediaWiki\Extension\Footpath\Interests\ProfileLookup;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Related\BoxComposer;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Service\QueryService;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Title\Title;
use UnexpectedValueException;
use Wikimedia\ParamValidator\ParamValidator;
use Wikimedia\ParamValidator\TypeDef\IntegerDef;

/** The caller's recommendations at a page. It takes only POSTs, which keep visits out of caches and access logs. */
class ApiForYou extends ApiBase {

	private const DEFAULT_LENGTH = 6;
	private const MAX_SECONDS = 86400;

	public function __construct(
		ApiMain $main,
		string $name,
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly RequestLimiter $limiter,
		private readonly ProfileLookup $profiles,
		private readonly RecommendationLookup $recommendations
	) {
		parent::__construct( $main, $name );
	}

	public function execute(): void {
		// Where the rate is counted in the database, MediaWiki would set its replication cookies.
		$this->getOutput()->disable();
		$parameters = $this->extractRequestParams();
		$page = $this->getTitleFromTitleOrPageId( $parameters );
		if ( !$page->canExist() || !$page->exists() || !$this->getAuthority()->authorizeRead( 'read', $page ) ) {
			$this->dieWithError( 'apierror-missingtitle' );
		}
		$offered = $this->settings->forYou && $this->settings->showsTo( $this->getAuthority() )
			&& $this->tables->exist();
		$pages = $offered ? array_map( self::describe( ... ), $this->recommend( $page, $parameters ) ) : [];
		ApiResult::setIndexedTagName( $pages, 'page' );
		$this->getResult()->addValue( null, $this->getModuleName(), [
			'pages' => $pages,
			'preview' => $this->settings->preview,
		] );
	}

	/** @return Recommendation[] */
	private function recommend( Title $page, array $parameters ): array {
		if ( !$this->limiter->admits( $this->getUser(), $this->getRequest() ) ) {
			$this->dieWithError( 'apierror-ratelimited' );
		}
		// Only the browser knows of consent, and it shows it by sending the visit.
		$personal = $parameters['visit'] !== null;
		try {
			$visit = self::visit( $parameters['visit'] ?? '[]' );
		} catch ( UnexpectedValueException $problem ) {
			$this->dieWithError( [ 'apierror-footpath-badinput', wfEscapeWikiText( $problem->getMessage() ) ] );
		}
		return $this->recommendations->at(
			$page->getId(),
			$this->getAuthority(),
			$personal ? $this->profiles->ifAllowed( $this->getUser(), $this->getRequest() ) : null,
			$visit,
			$parameters['exclude'] ?? [],
			$parameters['limit']
		);
	}

	/**
	 * @return array{page:int,seconds:?float,age:float}[]
	 * @throws UnexpectedValueException
	 */
	public static function visit( string $json ): array {
		return array_map( static fn ( JsonFields $view ) => [
			'page' => $view->pageId( 'page' ),
			'seconds' => $view->has( 'seconds' ) ? $view->number( 'seconds', self::MAX_SECONDS ) : null,
			'age' => $view->number( 'age', self::MAX_SECONDS ),
		], JsonFields::fromParameter( 'visit', $json )->objects( 'visit', QueryService::MAX_VISIT - 1 ) );
	}

	private static function describe( Recommendation $recommendation ): array {
		$title = $recommendation->page->title;
		$because = $recommendation->because;
		$fields = [
			'pageid' => $title->getId(),
			'ns' => $title->getNamespace(),
			'title' => $title->getPrefixedText(),
			'url' => $title->getLocalURL(),
			'description' => $recommendation->page->description,
			'reason' => $recommendation->personal ? 'reading' : 'starter',
		];
		if ( $because ) {
			$fields['because'] = [ 'pageid' => $because->getId(), 'title' => $because->getPrefixedText() ]
				+ array_filter( [ 'stated' => $recommendation->stated ] );
		}
		return $fields;
	}

	/** @inheritDoc */
	public function getAllowedParams(): array {
		return [
			// Sensitive parameters stay out of the wiki's API log.
			'title' => [ ParamValidator::PARAM_TYPE => 'string', ParamValidator::PARAM_SENSITIVE => true ],
			'pageid' => [ ParamValidator::PARAM_TYPE => 'integer', ParamValidator::PARAM_SENSITIVE => true ],
			'visit' => [ ParamValidator::PARAM_TYPE => 'text', ParamValidator::PARAM_SENSITIVE => true ],
			'exclude' => [
				ParamValidator::PARAM_TYPE => 'integer',
				ParamValidator::PARAM_ISMULTI => true,
				ParamValidator::PARAM_SENSITIVE => true,
			],
			'limit' => [
				ParamValidator::PARAM_TYPE => 'integer',
				ParamValidator::PARAM_DEFAULT => self::DEFAULT_LENGTH,
				IntegerDef::PARAM_MIN => 1,
				IntegerDef::PARAM_MAX => BoxComposer::MAX_LENGTH,
				self::PARAM_RANGE_ENFORCE => true,
			],
		];
	}

	public function mustBePosted(): bool {
		return true;
	}
}
