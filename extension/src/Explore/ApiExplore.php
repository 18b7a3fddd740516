<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

use MediaWiki\Api\ApiBase;
use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Title\Title;
use Wikimedia\ParamValidator\ParamValidator;

/** Explore for gadgets. Its parameters are those of the special page's URL. */
class ApiExplore extends ApiBase {

	private const FIELDS = [ 'q', 'relevant', 'notrelevant', 'branch', 'removed', 'sense', 'offset' ];

	public function __construct(
		ApiMain $main,
		string $name,
		private readonly Tables $tables,
		private readonly SearchScreen $screen,
		private readonly Explorer $explorer
	) {
		parent::__construct( $main, $name );
	}

	public function execute(): void {
		$parameters = $this->extractRequestParams();
		$query = Query::fromFields( static fn ( string $name ) => $parameters[$name] ?? '' );
		if ( $query->isTooLong() ) {
			$this->dieWithError( $this->msg( 'footpath-explore-too-long' )->numParams( Query::MAX_TEXT ), 'toolong' );
		}
		if ( $this->getUser()->pingLimiter( 'footpath-explore' ) ) {
			$this->dieWithError( 'apierror-ratelimited' );
		}
		$reader = $this->getAuthority();
		$findings = $this->tables->exist()
			? $this->explorer->find( $reader, $this->screen->pass( $reader, $query ) )
			: null;
		if ( !$findings ) {
			$this->dieWithError( 'footpath-explore-away', 'unavailable' );
		}
		$branch = static fn ( Branch $one ) => [ 'branch' => $one->key, 'name' => $one->name, 'pages' => $one->pages ];
		$this->getResult()->addValue( null, $this->getModuleName(), [
			'results' => array_map( self::describe( ... ), array_values( $findings->results ) ),
			'more' => $findings->more,
			'added' => $findings->added,
			'path' => array_map( $branch, $findings->path ),
			'children' => array_map( $branch, $findings->children ),
			'suggested' => array_map( $branch, $findings->suggested ),
			'senses' => array_map( get_object_vars( ... ), $findings->senses ),
		] );
	}

	private static function describe( Document $result ): array {
		return [
			'id' => $result->id,
			'title' => $result->name,
			'url' => $result->target instanceof Title ? $result->target->getLocalURL() : $result->target->url,
			'external' => Document::isOutside( $result->id ),
			'snippet' => $result->snippet,
		];
	}

	/** @inheritDoc */
	public function getAllowedParams(): array {
		$text = [ ParamValidator::PARAM_TYPE => 'text', ParamValidator::PARAM_SENSITIVE => true ];
		return array_fill_keys( self::FIELDS, $text ) + array_fill_keys(
			array_keys( Query::WEIGHTS ),
			$text + [ self::PARAM_HELP_MSG => 'apihelp-footpathexplore-weight' ]
		);
	}
}
