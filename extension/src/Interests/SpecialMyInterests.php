<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

use MediaWiki\Extension\Footpath\JsonDownload;
use MediaWiki\Extension\Footpath\Recording\ReaderScreen;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Html\Html;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\User\Options\UserOptionsManager;
use ThrottledError;

/** A member's own history and the controls over it. It takes no user name, so it cannot show anyone else's. */
class SpecialMyInterests extends SpecialPage {

	/** In the session, what the last request did. Each value has a message `footpath-interests-done-<value>`. */
	private const DONE = 'footpath-interests-done';

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly InterestLookup $interests,
		private readonly CorrectionCommand $correction,
		private readonly HistoryEraser $eraser,
		private readonly HistoryExporter $exporter,
		private readonly UserOptionsManager $preferences
	) {
		parent::__construct( 'MyInterests' );
	}

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->requireNamedUser();
		$this->setHeaders();
		$out = $this->getOutput();
		$out->disableClientCache();
		$out->addModuleStyles( [ 'ext.footpath.interests', 'mediawiki.codex.messagebox.styles' ] );
		if ( !$this->tables->exist() ) {
			$out->addHTML( Html::errorBox( $this->msg( 'footpath-status-tables' )->parse() ) );
		} elseif ( $subPage === 'export' ) {
			$this->export();
		} elseif ( $subPage === 'erase' ) {
			$this->confirmErasing();
		} elseif ( !$this->getRequest()->wasPosted() ) {
			$this->show();
		} elseif ( $this->getContext()->getCsrfTokenSet()->matchTokenField() ) {
			$this->submit();
		} else {
			$out->addHTML( Html::errorBox( $this->msg( 'sessionfailure' )->parse() ) );
			$this->show();
		}
	}

	private function show(): void {
		$out = $this->getOutput();
		$session = $this->getRequest()->getSession();
		$done = $session->get( self::DONE );
		if ( $done ) {
			$session->remove( self::DONE );
			$out->addHTML( Html::successBox( $this->msg( "footpath-interests-done-$done" )->parse() ) );
			$out->addModules( 'ext.footpath.forget' );
		}
		$list = $this->interests->of( $this->getUser() );
		$paused = $this->preferences->getBoolOption( $this->getUser(), ReaderScreen::PAUSE_PREFERENCE );
		$out->addWikiMsg( 'footpath-interests-intro' );
		$notices = [
			'notrecording' => !$this->settings->record,
			'paused' => $this->settings->record && $paused,
			'signal' => $this->settings->record && !$paused && ReaderScreen::hasPrivacySignal( $this->getRequest() ),
			'erasing' => $list->erasing && !$done,
		];
		foreach ( array_keys( array_filter( $notices ) ) as $name ) {
			$out->addHTML( Html::noticeBox( $this->msg( "footpath-interests-$name" )->parse(), "footpath-$name" ) );
		}
		$renderer = new InterestsRenderer( $this->getContext(), $this->getLinkRenderer(), $this->getPageTitle() );
		$out->addHTML( $renderer->controls( $paused, $this->settings->record ) . $renderer->list( $list ) );
	}

	/** A block stops none of this: it is the member's own data, and changes nothing that others see. */
	private function submit(): void {
		$this->checkReadOnly();
		$request = $this->getRequest();
		$member = $this->getUser();
		$anchor = '';
		if ( $request->getCheck( 'pause' ) ) {
			$this->preferences->setOption( $member, ReaderScreen::PAUSE_PREFERENCE, $request->getBool( 'pause' ) );
			$this->preferences->saveOptions( $member );
		} elseif ( preg_match( '/^[1-9]\d{0,8}$/D', $request->getText( 'remove' ), $match ) ) {
			$this->checkRate();
			$this->eraser->removePage( $member, (int)$match[0] );
			$request->getSession()->set( self::DONE, 'removed' );
		} elseif ( preg_match( '/^([1-9]\d{0,8}):([0-5])$/D', $request->getText( 'correct' ), $match ) ) {
			$this->checkRate();
			$this->correction->correct( $member, (int)$match[1], (int)$match[2] );
			$anchor = "#footpath-interest-$match[1]";
		}
		$this->getOutput()->redirect( $this->getPageTitle()->getFullURL() . $anchor, '303' );
	}

	private function confirmErasing(): void {
		$this->checkReadOnly();
		$this->getOutput()->setPageTitleMsg( $this->msg( 'footpath-erase-title' ) );
		$form = HTMLForm::factory( 'codex', [], $this->getContext() )
			->setId( 'footpath-erase-form' )
			->setTitle( $this->getPageTitle( 'erase' ) )
			->addPreHtml( $this->msg( 'footpath-erase-help' )->parseAsBlock() )
			->setSubmitTextMsg( 'footpath-erase-submit' )
			->setSubmitDestructive()
			->showCancel()
			->setCancelTarget( $this->getPageTitle() )
			->setSubmitCallback( function (): bool {
				$this->eraser->erase( $this->getUser() );
				return true;
			} );
		if ( $form->show() ) {
			$this->getRequest()->getSession()->set( self::DONE, 'erased' );
			$this->getOutput()->redirect( $this->getPageTitle()->getFullURL(), '303' );
		}
	}

	private function export(): void {
		$this->checkRate( 'footpath-export' );
		JsonDownload::send( $this->getOutput(), 'my-interests.json', $this->exporter->export( $this->getUser() ) );
	}

	private function checkRate( string $action = 'footpath-correct' ): void {
		if ( $this->getUser()->pingLimiter( $action ) ) {
			throw new ThrottledError();
		}
	}

	public function doesWrites(): bool {
		return true;
	}

	protected function getGroupName(): string {
		return 'login';
	}
}
