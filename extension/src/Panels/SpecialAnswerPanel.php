<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Html\Html;
use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\SpecialPage\UnlistedSpecialPage;
use MediaWiki\Title\Title;

/** Takes a panel's form. When something is wrong it shows the form again, as the member filled it in. */
class SpecialAnswerPanel extends UnlistedSpecialPage {

	public function __construct(
		private readonly Tables $tables,
		private readonly VisibilityFilter $filter,
		private readonly ParserOutputAccess $renderings,
		private readonly AnswerCommand $command,
		private readonly BallotStore $ballots
	) {
		parent::__construct( 'AnswerPanel' );
	}

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->requireNamedUser();
		$this->setHeaders();
		$this->checkReadOnly();
		$out = $this->getOutput();
		$out->addModuleStyles( PanelView::STYLES );
		$page = Title::newFromID( $this->getRequest()->getInt( 'pageid' ) );
		$items = $page && $this->tables->exist() && $this->filter->mayOffer( $this->getUser(), $page )
			? WikitextHandler::itemsOn( $page, $this->renderings )
			: [];
		if ( !$items ) {
			$out->addHTML( Html::errorBox( $this->msg( 'footpath-panel-refused-page' )->parse() ) );
			return;
		}
		$sent = $this->sent();
		$refusal = $this->getRequest()->wasPosted() ? $this->take( $page, $items, $sent ) : null;
		if ( !$refusal ) {
			$out->redirect( $page->createFragmentTarget( PanelView::ANCHOR )->getFullURL(), '303' );
			return;
		}
		$words = new Words( $this->getContext() );
		$out->addBacklinkSubtitle( $page );
		$out->addHTML( Html::errorBox( $words->message( "refused-$refusal" )->parse() ) );
		$out->addHTML( $words->frame( ( new FormRenderer( $words ) )->form( $page->getId(), $items, $sent ) ) );
	}

	/** @param array<string,Item> $items */
	private function take( Title $page, array $items, Ballot $sent ): ?string {
		if ( !$this->getContext()->getCsrfTokenSet()->matchTokenField() ) {
			return 'session';
		}
		// Answers stay their giver's to take back, even after a block.
		if ( $this->getRequest()->getCheck( 'withdraw' ) ) {
			$this->ballots->withdraw( $this->getUser(), $page->getId() );
			return null;
		}
		return $this->command->answer( $this->getUser(), $page, $items, $sent );
	}

	private function sent(): Ballot {
		$answers = array_filter( $this->getRequest()->getArray( 'answer' ) ?? [], is_string( ... ) );
		return new Ballot( $answers, $this->getRequest()->getCheck( 'shown' ) );
	}

	public function doesWrites(): bool {
		return true;
	}
}
