<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore;

use MediaWiki\Extension\Footpath\Explore\Research\Library;
use MediaWiki\Extension\Footpath\Explore\View\FormRenderer;
use MediaWiki\Extension\Footpath\Explore\View\Parts;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;

/**
 * One form, whose buttons each take a step. It is posted, since its text may be a whole document, and a short query is
 * then redirected to its URL. The script posts the same form with `fragment`, and gets it back without the skin.
 */
class SpecialExplore extends SpecialPage {

	private const MAX_URL_QUERY = 1500;

	public function __construct(
		private readonly Tables $tables,
		private readonly SearchScreen $screen,
		private readonly Explorer $explorer,
		private readonly Library $library
	) {
		parent::__construct( 'Explore' );
	}

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->setHeaders();
		$request = $this->getRequest();
		$out = $this->getOutput();
		$out->addModuleStyles( [ 'ext.footpath.explore.styles', 'mediawiki.codex.messagebox.styles' ] );
		if ( !$this->tables->exist() ) {
			$out->addHTML( Html::errorBox( $this->msg( 'footpath-status-tables' )->parse() ) );
			return;
		}
		$opening = $request->getInt( 'open' );
		$research = $this->library->find( $this->getUser(), $opening ?: $request->getInt( 'research' ) );
		$before = $opening && $research ? $research->content->query : Query::fromRequest( $request );
		$after = Step::take( $before, $request->getText( Step::FIELD ) );
		$search = $this->screen->pass( $this->getAuthority(), $after ?? $before );
		$address = wfArrayToCgi( $search->query->fields() + [ 'research' => $research?->id ] );
		$address = strlen( $address ) <= self::MAX_URL_QUERY ? $address : null;
		$fragment = $request->wasPosted() && $request->getCheck( 'fragment' );
		if ( $request->wasPosted() && !$fragment && $after && $address !== null ) {
			$out->redirect( $this->getPageTitle()->getFullURL( $address ), '303' );
			return;
		}
		$parts = new Parts( $this->getContext(), $this->getLinkRenderer() );
		$findings = $this->find( $search, $parts );
		$notices = ( $after ? '' : $parts->error( 'footpath-explore-full', Query::MAX_LIST ) )
			. ( $opening && !$research ? $parts->error( 'footpath-research-missing' ) : '' )
			. ( is_string( $findings ) ? $findings : '' );
		$out->setArticleBodyOnly( $fragment );
		$out->addModules( 'ext.footpath.explore' );
		$out->addHTML( ( new FormRenderer( $parts, $search, $research, $address ) )
			->render( is_string( $findings ) ? null : $findings, $notices ) );
	}

	/** @return Findings|string Or a box that says why there are none */
	private function find( Search $search, Parts $parts ): Findings|string {
		if ( $search->query->isTooLong() ) {
			return $parts->error( 'footpath-explore-too-long', Query::MAX_TEXT );
		}
		if ( $this->getUser()->pingLimiter( 'footpath-explore' ) ) {
			$this->getOutput()->setStatusCode( 429 );
			return $parts->error( 'footpath-explore-throttled' );
		}
		return $this->explorer->find( $this->getAuthority(), $search ) ?? Html::warningBox(
			$parts->msg( 'footpath-explore-away' )->escaped() . ' ' . $parts->wikiSearch( $search->query->text ),
			'footpath-explore-away'
		);
	}

	protected function getGroupName(): string {
		return 'pages';
	}
}
