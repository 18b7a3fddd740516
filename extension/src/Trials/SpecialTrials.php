<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Html\Html;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\Message\Message;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Status\Status;
use Wikimedia\Rdbms\ReadOnlyMode;

/** Tells readers of the trials that are running. Admins also start and stop them here, and see the results. */
class SpecialTrials extends SpecialPage {

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly TrialStore $trials,
		private readonly ArmStore $lists,
		private readonly Questionnaire $questionnaire,
		private readonly ReadOnlyMode $readOnly
	) {
		parent::__construct( 'Trials' );
	}

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->setHeaders();
		$out = $this->getOutput();
		$out->addModuleStyles( [ 'ext.footpath.trials.page', 'mediawiki.codex.messagebox.styles' ] );
		$isAdmin = $this->getAuthority()->isAllowed( 'footpath-admin' );
		$html = match ( true ) {
			!$this->tables->exist() => Html::errorBox( $this->msg( 'footpath-status-tables' )->parse() ),
			(string)$subPage !== '' => $this->one( $this->trials->latest()[$subPage] ?? null, $isAdmin ),
			$isAdmin => $this->forAdmins(),
			default => $this->forReaders(),
		};
		$out->addHTML( Html::rawElement( 'div', [ 'class' => 'footpath-trials' ], $html ) );
	}

	private function forReaders(): string {
		$html = '';
		foreach ( $this->trials->running() as $trial ) {
			$name = ( new Phrases( $this->getContext(), $trial ) )->title();
			$html .= Html::rawElement( 'li', [], $this->getLinkRenderer()->makeKnownLink( $trial->page(), $name ) );
		}
		return $html ? $this->block( 'running' ) . "<ul>$html</ul>" : $this->block( 'none' );
	}

	private function one( ?Trial $trial, bool $isAdmin ): string {
		if ( !$trial ) {
			$this->getOutput()->setStatusCode( 404 );
			return $this->block( 'unknown' );
		}
		$say = new Phrases( $this->getContext(), $trial );
		$this->getOutput()->setPageTitleMsg( $this->msg( 'rawmessage' )->plaintextParams( $say->title() ) );
		if ( $isAdmin ) {
			$this->getOutput()->addSubtitle( $say->message( 'to-results' )->parse() );
		}
		if ( !$trial->isRunning() ) {
			return $this->block( 'over' );
		}
		$about = $say->message( 'about' )->params( array_map( $say->arm( ... ), Trial::ARMS ) )->parseAsBlock();
		if ( !$trial->statements ) {
			return $about;
		}
		$thanks = Html::successBox( $say->message( 'thanks' )->escaped() );
		return $about . $this->heading( 'questionnaire' ) . ( $this->getRequest()->getCheck( 'sent' )
			? $thanks
			: $this->shown( $this->questionnaire->form( $say ), $trial->page()->getLocalURL( 'sent=1' ) ) );
	}

	private function forAdmins(): string {
		$forms = new AdminForms( $this->getContext(), $this->trials, $this->readOnly );
		$trials = $this->trials->latest();
		$open = array_filter( $trials, static fn ( Trial $trial ) => $trial->open );
		$kinds = [];
		$barred = '';
		foreach ( Kind::cases() as $kind ) {
			if ( !$kind->isPossible( $this->settings ) ) {
				$barred .= $this->block( "impossible-$kind->value" );
			} elseif ( !in_array( $kind, array_column( $open, 'kind' ), true ) ) {
				$kinds[] = $kind;
			}
		}
		$start = $this->heading( 'new' ) . $barred
			. ( $kinds ? $this->shown( $forms->start( $kinds ) ) : $this->block( 'taken' ) );
		$sections = array_map( fn ( Trial $trial ) => $this->section( $trial, $forms ), $open + $trials );
		$intro = $this->block( 'intro' ) . ( $trials ? '' : $this->block( 'first' ) );
		// Enough for the latest of each kind to come before the form.
		array_splice( $sections, count( Kind::cases() ), 0, $start );
		return $intro . implode( $sections );
	}

	private function section( Trial $trial, AdminForms $forms ): string {
		$say = new Phrases( $this->getContext(), $trial );
		$result = $trial->result === '' ? null : new Result( $trial->result );
		$html = Html::element( 'h2', [], $say->title() )
			. ( new VerdictView( $say, $result ) )->html( $trial->open && !$this->lists->isEmpty( $trial ) )
			. ( $result ? ( new FiguresView( $say, $result ) )->html() : '' );
		if ( $trial->isRunning() ) {
			$summary = Html::element( 'summary', [], $say->message( 'stop-early' )->text() );
			$open = [ 'open' => $this->getRequest()->getVal( 'wpFormIdentifier' ) === "stop-$trial->id" ];
			$html .= Html::rawElement( 'details', $open, $summary . $this->shown( $forms->stop( $trial ) ) );
		}
		return Html::rawElement( 'section', [ 'id' => "trial-$trial->id" ], $html );
	}

	private function shown( HTMLForm $form, ?string $next = null ): string {
		$outcome = $form->prepareForm()->tryAuthorizedSubmit();
		if ( $outcome === true || ( $outcome instanceof Status && $outcome->isGood() ) ) {
			$this->getOutput()->redirect( $next ?? $this->getPageTitle()->getLocalURL(), '303' );
		}
		return $form->getHTML( $outcome );
	}

	private function heading( string $key ): string {
		return Html::element( 'h2', [], $this->msg( "footpath-trials-$key" )->text() );
	}

	private function block( string $key ): string {
		return $this->msg( "footpath-trials-$key" )->parseAsBlock();
	}

	public function getDescription(): Message {
		return $this->msg( 'footpath-trials-title' );
	}

	public function doesWrites(): bool {
		return true;
	}

	protected function getGroupName(): string {
		return 'wiki';
	}
}
