<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Extension\Footpath\Demand\ListRenderer;
use MediaWiki\Extension\Footpath\ListPage;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Visibility\NamedPage;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Html\Html;
use MediaWiki\Message\Message;

/** Special:FilePages, and Special:FilePages/rejected */
class SpecialFilePages extends ListPage {

	private const REJECTED = 'rejected';

	public function __construct(
		private readonly Tables $tables,
		private readonly SuggestionStore $suggestions,
		private readonly RefusalStore $refusals,
		private readonly FilingCommand $command,
		private readonly PageFinder $pages
	) {
		parent::__construct( 'FilePages' );
	}

	protected function content( string $subPage, ListRenderer $view ): string {
		if ( !$this->tables->exist() ) {
			return $view->notice( 'footpath-status-tables' );
		}
		$this->getOutput()->addModuleStyles( 'ext.footpath.filing.styles' );
		$this->getOutput()->addModules( 'ext.footpath.filing' );
		$forms = new FormRenderer( $this->getContext(), $this->getLinkRenderer() );
		$rejected = $subPage === self::REJECTED;
		$verdict = $this->postedVerdict();
		$paging = Paging::fromRequest( $this->getRequest(), self::DEFAULT_LIMIT );
		return $view->choices( 'footpath-faq-tabs', 'footpath-filing-title', [
			[ $this->getPageTitle(), $this->msg( 'footpath-filing-tab-open' )->text(), !$rejected ],
			[ $this->getPageTitle( self::REJECTED ), $this->msg( 'footpath-filing-tab-rejected' )->text(), $rejected ],
		] )
			. ( $verdict ? $this->decide( $verdict, $view, $forms ) : $this->intro( $rejected ) )
			. ( $rejected
				? $this->rejected( $view, $forms, $paging )
				: $this->open( $view, $forms, $paging, $verdict->pageId ?? 0 ) );
	}

	private function intro( bool $rejected ): string {
		return $this->msg( $rejected ? 'footpath-filing-intro-rejected' : 'footpath-filing-intro' )->parseAsBlock()
			. ( $this->getUser()->isNamed() ? '' : $this->msg( 'footpath-filing-log-in' )->parseAsBlock() );
	}

	private function postedVerdict(): ?Verdict {
		$request = $this->getRequest();
		foreach ( $request->wasPosted() ? Decision::cases() : [] as $decision ) {
			if ( $request->getCheck( $decision->value ) ) {
				$categories = explode( '|', $request->getText( $decision->value ), Suggestion::MAX_CATEGORIES + 1 );
				$misfiled = $request->getText( 'misfiled' );
				return new Verdict( $decision, $request->getInt( 'pageid' ), $categories, $misfiled );
			}
		}
		return null;
	}

	/** The page that was decided about comes first, with what is left of its suggestions. */
	private function decide( Verdict $verdict, ListRenderer $view, FormRenderer $forms ): string {
		$status = $this->submit( fn () => $this->command->decideIfAllowed( $this->getContext(), $verdict ) );
		$html = $status->isOK() ? '' : $this->problems( $status );
		$page = $this->pages->toOffer( $this->getAuthority(), [ $verdict->pageId ] )[$verdict->pageId] ?? null;
		if ( $page ) {
			$news = $status->isOK() ? $forms->news( $verdict, $status->getValue() ) : '';
			$choices = $forms->choices( $this->suggestions->open( $verdict->pageId, latest: true ) );
			$item = self::item( $view, $page, $forms->form( $verdict->pageId, $news, $choices ) );
			$html .= '<div class="footpath-filing-decided">' . $view->list( [ $item ], '' ) . '</div>';
		}
		return $html;
	}

	private function open( ListRenderer $view, FormRenderer $forms, Paging $paging, int $decidedId ): string {
		$slice = $this->suggestions->slice( $this->getAuthority(), $paging );
		$items = [];
		foreach ( $slice->items as [ $page, $suggestion ] ) {
			if ( $suggestion->pageId !== $decidedId ) {
				$form = $forms->form( $suggestion->pageId, '', $forms->choices( $suggestion ) );
				$items[] = self::item( $view, $page, $form );
			}
		}
		return ( $items || !$slice->items ? $view->list( $items, 'footpath-filing-empty' ) : '' )
			. $slice->navigation( $this->getContext() );
	}

	private function rejected( ListRenderer $view, FormRenderer $forms, Paging $paging ): string {
		$slice = $this->refusals->slice( $this->getAuthority(), $paging );
		$items = array_map( static fn ( Refusal $refusal ) => $view->item(
			$view->link( $refusal->page ),
			'',
			$forms->form( $refusal->page->getId(), '', $forms->refusal( $refusal ), self::REJECTED )
		), $slice->items );
		return $view->list( $items, 'footpath-filing-empty-rejected' ) . $slice->navigation( $this->getContext() );
	}

	private static function item( ListRenderer $view, NamedPage $page, string $form ): string {
		$description = $page->description === '' ? '' : Html::element( 'bdi', [], $page->description );
		return $view->item( $view->link( $page->title ), $description, $form );
	}

	/** @inheritDoc */
	protected function getSubpagesForPrefixSearch(): array {
		return [ self::REJECTED ];
	}

	public function getDescription(): Message {
		return $this->msg( 'footpath-filing-title' );
	}

	public function doesWrites(): bool {
		return true;
	}

	protected function getGroupName(): string {
		return 'maintenance';
	}
}
