<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Footpath\Trials\ExposureStore;
use MediaWiki\Html\Html;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Status\Status;
use UserBlockedError;

/** Tells admins whether Footpath works, and lets them discard a time range of views. */
class SpecialFootpath extends SpecialPage {

	private const DISCARDED = 'footpath-discarded';

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly ReportLookup $reports,
		private readonly Outbox $outbox,
		private readonly Namespaces $faq,
		private readonly ExposureStore $exposures
	) {
		parent::__construct( 'Footpath', 'footpath-admin' );
	}

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->setHeaders();
		$this->checkPermissions();
		$out = $this->getOutput();
		$out->addModuleStyles( [ 'ext.footpath.status', 'mediawiki.codex.messagebox.styles' ] );
		if ( !$this->tables->exist() ) {
			$out->addHTML( Html::errorBox( $this->msg( 'footpath-status-tables' )->parse() ) );
			return;
		}
		$session = $this->getRequest()->getSession();
		if ( $session->get( self::DISCARDED ) ) {
			$session->remove( self::DISCARDED );
			$out->addHTML( Html::successBox( $this->msg( 'footpath-discard-done' )->parse() ) );
		}
		$out->addHTML( $this->clashes() );
		$renderer = new ReportRenderer( $this->getContext(), $this->settings );
		$out->addHTML( $renderer->render( $this->reports->report() ) );
		$out->addHTML( Html::element( 'h2', [], $this->msg( 'eraseinterests' )->text() ) );
		$out->addWikiMsg( 'footpath-status-erase' );
		$out->addHTML( Html::element( 'h2', [ 'id' => 'discard' ], $this->msg( 'footpath-discard' )->text() ) );
		if ( $this->discardForm()->show() ) {
			$session->set( self::DISCARDED, true );
			$out->redirect( $this->getPageTitle()->getFullURL() );
		}
	}

	private function clashes(): string {
		$items = '';
		foreach ( $this->faq->isWanted() ? $this->faq->clashes() : [] as $clash ) {
			$items .= Html::element( 'li', [], $clash->describe( $this ) );
		}
		$heading = Html::element( 'strong', [], $this->msg( 'footpath-clash-heading' )->text() );
		return $items ? Html::errorBox( $heading . Html::rawElement( 'ul', [], $items ), '', 'footpath-clashes' ) : '';
	}

	private function discardForm(): HTMLForm {
		$field = static fn ( string $label ) =>
			[ 'class' => UtcTimeField::class, 'label-message' => $label, 'required' => true ];
		$fields = [ 'start' => $field( 'footpath-discard-start' ), 'end' => $field( 'footpath-discard-end' ) ];
		return HTMLForm::factory( 'codex', $fields, $this->getContext() )
			->setId( 'footpath-discard' )
			->setAction( $this->getPageTitle()->getLocalURL() . '#discard' )
			->addPreHtml( $this->msg( 'footpath-discard-help' )->parseAsBlock() )
			->setSubmitTextMsg( 'footpath-discard-submit' )
			->setSubmitDestructive()
			->setSubmitCallback( $this->discard( ... ) );
	}

	/** @param array{start:string,end:string} $range */
	private function discard( array $range ): Status {
		$this->checkReadOnly();
		$block = $this->getAuthority()->getBlock();
		if ( $block?->isSitewide() ) {
			throw new UserBlockedError( $block );
		}
		$start = UtcTimeField::toUnixTime( $range['start'] );
		// A range that reached into the future could swallow reading that has not happened yet.
		$end = min( UtcTimeField::toUnixTime( $range['end'] ), time() + 1 );
		if ( $start >= $end ) {
			return Status::newFatal( 'footpath-discard-badrange' );
		}
		$this->outbox->addDiscard( $start, $end );
		$this->exposures->discard( $start, $end );
		return Status::newGood();
	}

	public function doesWrites(): bool {
		return true;
	}

	protected function getGroupName(): string {
		return 'wiki';
	}
}
