<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Rating;

use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\UnlistedSpecialPage;
use MediaWiki\Title\Title;
use StatusValue;

/** Takes a five-point form from browsers without JavaScript. */
abstract class RatingPage extends UnlistedSpecialPage {

	public function __construct(
		string $name,
		private readonly RatingTaker $command,
		private readonly string $refusalPrefix
	) {
		parent::__construct( $name );
	}

	/** Whether the member may be told of the page at all. */
	abstract protected function concerns( Title $page ): bool;

	/** @return ?string The end of a message's key, after the prefix */
	abstract protected function refusalOf( Title $page ): ?string;

	abstract protected function form( Title $page ): string;

	abstract protected function placeOfForm( Title $page ): string;

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->requireNamedUser();
		$this->setHeaders();
		$this->checkReadOnly();
		$out = $this->getOutput();
		$out->addModuleStyles( 'mediawiki.codex.messagebox.styles' );
		$request = $this->getRequest();
		$page = Title::newFromID( $request->getInt( 'pageid' ) );
		if ( !$page || !$this->concerns( $page ) ) {
			$out->addHTML( Html::errorBox( $this->msg( "$this->refusalPrefix-page" )->parse() ) );
			return;
		}
		$out->addBacklinkSubtitle( $page );
		$refusal = $this->refusalOf( $page );
		$problem = $refusal ? $this->msg( "$this->refusalPrefix-$refusal" ) : null;
		if ( $request->wasPosted() && preg_match( '/^[0-5]$/D', $request->getText( 'rating' ) ) ) {
			$status = $this->getContext()->getCsrfTokenSet()->matchTokenField()
				? $this->command->rateIfAllowed( $this->getUser(), $page, $request->getInt( 'rating' ) )
				: StatusValue::newFatal( 'sessionfailure' );
			if ( $status->isOK() ) {
				$out->redirect( $this->placeOfForm( $page ), '303' );
				return;
			}
			$problem = $this->msg( $status->getMessages()[0] );
		}
		if ( $problem ) {
			$out->addHTML( Html::errorBox( $problem->parse() ) );
		}
		if ( !$refusal ) {
			$out->addHTML( $this->form( $page ) );
		}
	}

	public function doesWrites(): bool {
		return true;
	}
}
