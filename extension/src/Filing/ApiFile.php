<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Api\ApiBase;
use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Linker\LinkRenderer;
use Wikimedia\ParamValidator\ParamValidator;

/** Accepts or rejects a suggestion, or undoes a rejection, and gives the HTML that its form shows next. */
class ApiFile extends ApiBase {

	public function __construct(
		ApiMain $main,
		string $name,
		private readonly Tables $tables,
		private readonly FilingCommand $command,
		private readonly SuggestionStore $suggestions,
		private readonly LinkRenderer $links
	) {
		parent::__construct( $main, $name );
	}

	public function execute(): void {
		if ( !$this->tables->exist() ) {
			$this->dieWithError( 'apierror-footpath-tables' );
		}
		$given = $this->extractRequestParams();
		$decision = Decision::from( $given['decision'] );
		$verdict = new Verdict( $decision, $given['pageid'], $given['categories'], $given['misfiled'] );
		$status = $this->command->decideIfAllowed( $this->getContext(), $verdict );
		if ( !$status->isOK() ) {
			$this->dieStatus( $status );
		}
		$forms = new FormRenderer( $this->getContext(), $this->links );
		$this->getResult()->addValue( null, $this->getModuleName(), [
			'outcome' => $status->getValue()->value,
			'news' => $forms->news( $verdict, $status->getValue() ),
			'choices' => $forms->choices( $this->suggestions->open( $verdict->pageId, latest: true ) ),
		] );
	}

	/** @inheritDoc */
	public function getAllowedParams(): array {
		$required = [ ParamValidator::PARAM_REQUIRED => true ];
		return [
			'pageid' => $required + [ ParamValidator::PARAM_TYPE => 'integer' ],
			'decision' => $required + [ ParamValidator::PARAM_TYPE => array_column( Decision::cases(), 'value' ) ],
			'categories' => $required + [ ParamValidator::PARAM_ISMULTI => true ],
			'misfiled' => '',
		];
	}

	public function needsToken(): string {
		return 'csrf';
	}

	public function isWriteMode(): bool {
		return true;
	}

	public function isInternal(): bool {
		return true;
	}
}
