<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Api\ApiBase;
use MediaWiki\Api\ApiMain;
use MediaWiki\Api\ApiResult;
use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\Page\RedirectLookup;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Title\Title;
use Wikimedia\ParamValidator\ParamValidator;
use Wikimedia\ParamValidator\TypeDef\IntegerDef;

/** A page's box, for gadgets and skins. */
class ApiRelated extends ApiBase {

	public function __construct(
		ApiMain $main,
		string $name,
		private readonly BoxLookup $boxes,
		private readonly RedirectLookup $redirects,
		private readonly ParserOutputAccess $renderings
	) {
		parent::__construct( $main, $name );
	}

	public function execute(): void {
		$parameters = $this->extractRequestParams();
		$page = $this->readable( $this->getTitleFromTitleOrPageId( $parameters ) );
		if ( $page->isRedirect() ) {
			$page = $this->readable( Title::castFromLinkTarget( $this->redirects->getRedirectTarget( $page ) ) );
		}
		$rendering = $this->renderings->getParserOutput( $page->toPageRecord(), ParserOptions::newFromAnon() );
		if ( !$rendering->isOK() ) {
			$this->dieStatus( $rendering );
		}
		$choices = Choices::in( $rendering->getValue() );
		$entries = $this->boxes->entries( $this->getAuthority(), $page, $choices, $parameters['limit'] );
		$pages = array_map( static fn ( Entry $entry ) => [
			'pageid' => $entry->pageId,
			'ns' => $entry->title()->getNamespace(),
			'title' => $entry->title()->getPrefixedText(),
			'description' => $entry->description,
			'reason' => $entry->reason->value,
		], $entries );
		ApiResult::setIndexedTagName( $pages, 'page' );
		$this->getResult()->addValue( null, $this->getModuleName(), [
			'pageid' => $page->getId(),
			'title' => $page->getPrefixedText(),
			'pages' => $pages,
		] );
	}

	/** A page that the reader may not read gets the same answer as one that is missing. */
	private function readable( ?Title $page ): Title {
		if ( !$page?->canExist() || !$page->exists() || !$this->getAuthority()->authorizeRead( 'read', $page ) ) {
			$this->dieWithError( 'apierror-missingtitle' );
		}
		return $page;
	}

	/** @inheritDoc */
	public function getAllowedParams(): array {
		return [
			'title' => [ ParamValidator::PARAM_TYPE => 'string' ],
			'pageid' => [ ParamValidator::PARAM_TYPE => 'integer' ],
			'limit' => [
				ParamValidator::PARAM_TYPE => 'integer',
				IntegerDef::PARAM_MIN => 1,
				IntegerDef::PARAM_MAX => BoxComposer::MAX_LENGTH,
				self::PARAM_RANGE_ENFORCE => true,
			],
		];
	}

	/** @inheritDoc */
	protected function getExamplesMessages(): array {
		return [ 'action=footpathrelated&title=Quince' => 'apihelp-footpathrelated-example' ];
	}
}
