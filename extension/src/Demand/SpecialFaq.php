<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Html\Html;
use MediaWiki\MediaWikiServices;
use MediaWiki\Message\Message;
use MediaWiki\Title\Title;

/** Special:FAQ, with a subpage for each list, and one for each group under its id. */
class SpecialFaq extends FaqPage {

	private const ANSWERABLE = 'answerable';
	/** The newest unranked questions, shown above the ranking. */
	private const NEWEST = 3;
	/** Further groups are a link away, so that they do not push the questions off the screen. */
	private const OPEN_GROUPS = 12;

	public function __construct(
		private readonly QuestionRanking $ranking,
		private readonly GroupStore $groups
	) {
		parent::__construct( 'FAQ' );
	}

	protected function content( string $subPage, ListRenderer $view ): string {
		$tab = in_array( $subPage, $this->getSubpagesForPrefixSearch(), true ) ? $subPage : Selection::Important->value;
		$tabs = $this->tabs( $tab );
		if ( $this->getAuthority()->isAllowed( self::MAINTAIN ) ) {
			$label = $this->msg( 'footpath-demand-tab-maintain' )->text();
			$tabs[] = [ self::getTitleFor( 'MaintainFAQ' ), $label, false ];
		}
		$intro = Html::element( 'p', [], $this->msg( "footpath-demand-intro-$tab" )->text() );
		$ask = $view->linkButton( self::getTitleFor( 'AskQuestion' ), [], 'footpath-demand-ask', primary: true );
		return $view->choices( 'footpath-faq-tabs', 'footpath-demand-tabs', $tabs )
			. Html::rawElement( 'div', [ 'class' => 'footpath-faq-intro' ], $intro . $ask )
			. match ( $tab ) {
				Selection::Important->value => $this->important( $view, ctype_digit( $subPage ) ? (int)$subPage : 0 ),
				self::ANSWERABLE => $this->answerable( $view ),
				default => $this->paged( $view, Selection::from( $tab ), "footpath-demand-empty-$tab" ),
			};
	}

	private function important( ListRenderer $view, int $group ): string {
		$names = $this->groups->names();
		$html = $this->groupChoices( $view, $names, $group );
		if ( $group ) {
			return $html . ( isset( $names[$group] ) ? $view->heading( $names[$group] ) : '' )
				. $this->paged( $view, $group, 'footpath-demand-empty-group' );
		}
		$newest = $this->getRequest()->getCheck( 'offset' )
			? []
			: $this->ranking->slice( Selection::Unranked, $this->getAuthority(), new Paging( self::NEWEST ) )->items;
		if ( !$newest ) {
			return $html . $this->paged( $view, Selection::Important, 'footpath-demand-empty-important' );
		}
		return $html . $view->heading( $this->msg( 'footpath-demand-tab-new' )->text() )
			. $view->list( array_map( $view->question( ... ), $newest ), '' )
			. $view->heading( $this->msg( 'footpath-demand-tab-important' )->text() )
			. $this->paged( $view, Selection::Important, 'footpath-demand-empty-ranking' );
	}

	/** @param array<int,string> $names */
	private function groupChoices( ListRenderer $view, array $names, int $current ): string {
		if ( !$names ) {
			return '';
		}
		$page = $this->getPageTitle();
		$choices = [ [ $page, $this->msg( 'footpath-demand-all-groups' )->text(), !$current ] ];
		$all = $this->getRequest()->getBool( 'groups' ) || count( $names ) <= self::OPEN_GROUPS;
		foreach ( $all ? $names : array_slice( $names, 0, self::OPEN_GROUPS, true ) as $id => $name ) {
			$choices[] = [ Title::makeTitle( NS_SPECIAL, "{$page->getDBkey()}/$id" ), $name, $id === $current ];
		}
		$more = $all ? '' : Html::element(
			'a',
			[ 'href' => $this->getFullTitle()->getLocalURL( [ 'groups' => 1 ] ), 'class' => 'footpath-faq-more' ],
			$this->msg( 'footpath-demand-more-groups' )->numParams( count( $names ) )->text()
		);
		return $view->choices( 'footpath-faq-groups', 'footpath-demand-groups', $choices ) . $more;
	}

	private function paged( ListRenderer $view, Selection|int $selection, string $emptyKey ): string {
		$paging = Paging::fromRequest( $this->getRequest(), self::DEFAULT_LIMIT );
		$slice = $this->ranking->slice( $selection, $this->getAuthority(), $paging );
		return $view->list( array_map( $view->question( ... ), $slice->items ), $emptyKey )
			. $slice->navigation( $this->getContext() );
	}

	private function answerable( ListRenderer $view ): string {
		$user = $this->getUser();
		// Not injected: the other lists are spared building the connection.
		$causes = $user->isNamed()
			? MediaWikiServices::getInstance()->getService( 'Footpath.AnswerableService' )->questionsFor( $user )
			: null;
		$items = array_map( static fn ( ListedQuestion $question ) => $view->question(
			$question,
			'footpath-demand-because',
			$view->linkButton(
				self::getTitleFor( 'Answer' ),
				[ 'target' => $question->title->getPrefixedText() ],
				'footpath-demand-answer'
			)
		), $this->ranking->among( $causes ?? [], $user ) );
		$empty = $user->isNamed() ? 'footpath-demand-empty-answerable' : 'footpath-demand-empty-anonymous';
		if ( $items ) {
			return $view->list( $items, $empty );
		}
		// While the service is away, a member just gets the next best list.
		return ( $causes === null && $user->isNamed() ? '' : $view->notice( $empty ) )
			. $view->heading( $this->msg( 'footpath-demand-tab-wanted' )->text() )
			. $this->paged( $view, Selection::Wanted, 'footpath-demand-empty-wanted' );
	}

	/** @inheritDoc */
	protected function getSubpagesForPrefixSearch(): array {
		return [ Selection::Important->value, Selection::Wanted->value, self::ANSWERABLE, Selection::Unranked->value ];
	}

	public function getDescription(): Message {
		return $this->msg( 'footpath-demand-title' );
	}

	protected function getGroupName(): string {
		return 'highuse';
	}
}
