<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use MediaWiki\Extension\Footpath\Explore\SearchScreen;
use MediaWiki\Extension\Footpath\Explore\View\Parts;
use MediaWiki\Extension\Footpath\JsonDownload;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Html\Html;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\User\UserFactory;
use PermissionsError;
use StatusValue;
use ThrottledError;

/** Saved research: the lists, `/new`, `/export`, and `/<id>` with its `/edit`, `/delete` and `/remove`. */
class SpecialResearch extends SpecialPage {

	private const LISTED = 20;

	private Parts $parts;

	public function __construct(
		private readonly Tables $tables,
		private readonly Library $library,
		private readonly ResearchCommand $command,
		private readonly SearchScreen $screen,
		private readonly UserFactory $users
	) {
		parent::__construct( 'Research' );
	}

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->setHeaders();
		$out = $this->getOutput();
		$out->addModuleStyles( [ 'ext.footpath.explore.styles', 'mediawiki.codex.messagebox.styles' ] );
		$this->parts = new Parts( $this->getContext(), $this->getLinkRenderer() );
		[ $name, $action ] = explode( '/', $subPage ?? '', 2 ) + [ '', '' ];
		if ( $name !== '' ) {
			$list = $this->parts->link( $this->getPageTitle(), $this->getDescription()->text() );
			$out->addSubtitle( $this->msg( 'backlinksubtitle' )->rawParams( $list ) );
		}
		if ( !$this->tables->exist() ) {
			$out->addHTML( Html::errorBox( $this->msg( 'footpath-status-tables' )->parse() ) );
			return;
		}
		match ( $name ) {
			'' => $this->list(),
			'new' => $this->create(),
			'export' => $this->export(),
			default => $this->open( (int)$name, $action ),
		};
	}

	private function list(): void {
		$viewer = $this->getUser();
		$this->getOutput()->addHTML( ( new ListRenderer( $this->parts ) )->render(
			$viewer->isNamed() ? $this->library->of( $viewer )->listings() : null,
			$this->library->listings( Paging::fromRequest( $this->getRequest(), self::LISTED ) )
		) );
	}

	private function create(): void {
		$source = $this->library->find( $this->getUser(), $this->getRequest()->getInt( 'research' ) );
		$this->showForm( 'new', $this->forms()->create( $source ) );
	}

	private function export(): void {
		$this->requireNamedUser();
		if ( $this->getUser()->pingLimiter( 'footpath-export' ) ) {
			throw new ThrottledError();
		}
		$data = ( new Exporter( $this->library, $this->screen ) )->export( $this->getUser() );
		JsonDownload::send( $this->getOutput(), 'my-research.json', $data );
	}

	/** Someone else's private research gets the same answer as one that never existed. */
	private function open( int $id, string $action ): void {
		$research = $this->library->find( $this->getUser(), $id );
		$own = $research?->isOwnedBy( $this->getUser() );
		if ( $research && $action === '' ) {
			$this->show( $research );
		} elseif ( $own && ( $action === 'edit' || $action === 'delete' ) ) {
			$forms = $this->forms();
			$this->showForm( $action, $action === 'edit' ? $forms->edit( $research ) : $forms->delete( $research ) );
		} elseif ( $research && $action === 'remove' ) {
			if ( !$this->getAuthority()->isAllowed( 'footpath-moderate' ) ) {
				throw new PermissionsError( 'footpath-moderate' );
			}
			$this->showForm( $action, $this->forms()->remove( $research ) );
		} else {
			$this->getOutput()->setStatusCode( 404 );
			$this->getOutput()->addHTML( $this->parts->error( 'footpath-research-missing' ) );
		}
	}

	private function show( Research $research ): void {
		$out = $this->getOutput();
		$status = $this->getRequest()->wasPosted() ? $this->act( $research ) : null;
		if ( $status?->isOK() ) {
			$this->goOn( $status );
			return;
		}
		foreach ( $status?->getMessages() ?? [] as $problem ) {
			$out->addHTML( Html::errorBox( $this->msg( $problem )->parse() ) );
		}
		$out->setPageTitleMsg(
			$this->msg( 'footpath-research-title' )->rawParams( Parts::isolated( $research->content->name ) )
		);
		$out->addHTML( ( new ResearchRenderer( $this->parts, $this->users ) )->render(
			$research,
			$this->screen->pass( $this->getAuthority(), $research->content->query ),
			$this->library->find( $this->getUser(), $research->origin )
		) );
	}

	private function act( Research $research ): StatusValue {
		$this->requireNamedUser();
		$this->checkReadOnly();
		$member = $this->getUser();
		$action = $this->getRequest()->getText( 'do' );
		$own = $research->isOwnedBy( $member );
		return match ( true ) {
			!$this->getContext()->getCsrfTokenSet()->matchTokenField() => StatusValue::newFatal( 'sessionfailure' ),
			$action === 'fork' => $this->command->fork( $member, $research ),
			$own && $action === 'publish' => $this->command->publish( $member, $research ),
			$own && $action === 'withdraw' => $this->command->withdraw( $member, $research ),
			default => StatusValue::newFatal( 'badaccess-group0' ),
		};
	}

	private function showForm( string $action, HTMLForm $form ): void {
		$this->requireNamedUser();
		$this->checkReadOnly();
		$this->getOutput()->setPageTitleMsg( $this->msg( "footpath-research-$action-title" ) );
		$status = $form->prepareForm()->tryAuthorizedSubmit();
		if ( $status instanceof StatusValue && $status->isOK() ) {
			$this->goOn( $status );
			return;
		}
		// A form that was sent and not tried had a stale token.
		$stale = $status === false && $this->getRequest()->getCheck( 'wpEditToken' );
		$form->displayForm( $stale ? 'sessionfailure' : $status );
	}

	private function goOn( StatusValue $status ): void {
		$page = $this->getPageTitle( $status->getValue() ? (string)$status->getValue() : false );
		$this->getOutput()->redirect( $page->getFullURL(), '303' );
	}

	private function forms(): Forms {
		return new Forms( $this->parts, $this->command, $this->screen );
	}

	public function doesWrites(): bool {
		return true;
	}

	protected function getGroupName(): string {
		return 'pages';
	}
}
