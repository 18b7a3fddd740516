<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\Api\ApiBase;
use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Settings;
use Wikimedia\ParamValidator\ParamValidator;

/** Gives Special:AskQuestion its suggestions while a question is typed. */
class ApiSimilar extends ApiBase {

	public function __construct(
		ApiMain $main,
		string $name,
		private readonly Settings $settings,
		private readonly SimilarLookup $similar
	) {
		parent::__construct( $main, $name );
	}

	public function execute(): void {
		$text = $this->extractRequestParams()['text'];
		$html = $this->settings->faq ? $this->similar->html( $this, $text ) : '';
		$this->getResult()->addValue( null, $this->getModuleName(), [ 'html' => $html ] );
	}

	/** @inheritDoc */
	public function getAllowedParams(): array {
		return [ 'text' => [ ParamValidator::PARAM_TYPE => 'text', ParamValidator::PARAM_DEFAULT => '' ] ];
	}

	/** A draft does not belong in a server's log. */
	public function mustBePosted(): bool {
		return true;
	}

	public function isInternal(): bool {
		return true;
	}
}
