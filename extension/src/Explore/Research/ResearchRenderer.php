<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use MediaWiki\Extension\Footpath\Explore\Search;
use MediaWiki\Extension\Footpath\Explore\View\Parts;
use MediaWiki\Extension\Footpath\Explore\WebAddress;
use MediaWiki\Extension\Footpath\SubmitButton;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;
use MediaWiki\User\UserFactory;

/** One piece of research, with what its viewer can do with it. */
class ResearchRenderer {

	private const BUTTON = 'cdx-button cdx-button--fake-button cdx-button--fake-button--enabled';

	public function __construct( private readonly Parts $parts, private readonly UserFactory $users ) {
	}

	/** @param ?Research $origin If the viewer may see it */
	public function render( Research $research, Search $search, ?Research $origin ): string {
		$parts = $this->parts;
		$content = $research->content;
		$html = Html::rawElement( 'p', [ 'class' => 'footpath-explore-hint' ],
			( new ListRenderer( $parts ) )
				->details( $research->audience, $research->updated, $this->name( $research->owner ) )
			. ( $research->origin ? '<br>' . $this->credit( $research, $origin ) : '' )
		);
		if ( $research->audience === Audience::Removed ) {
			$reason = Parts::isolated( $research->reason );
			$html .= Html::warningBox(
				$parts->msg( 'footpath-research-was-removed' )->rawParams( $reason )->escaped()
			);
		}
		$html .= $this->actions( $research );
		if ( $content->notes !== '' ) {
			$html .= $parts->heading( 'footpath-research-notes' )
				. Html::element( 'div', [ 'class' => 'footpath-research-notes', 'dir' => 'auto' ], $content->notes );
		}
		if ( $content->bookmarks ) {
			$link = static fn ( string $url ) => Parts::outsideLink( WebAddress::tryFrom( $url ), $url );
			$html .= $parts->heading( 'footpath-research-bookmarks' )
				. Parts::list( 'footpath-research-bookmarks', array_map( $link, $content->bookmarks ) );
		}
		return Html::rawElement( 'div', [ 'class' => 'footpath-research' ], $html )
			. ( new SearchSummary( $parts ) )->render( $search );
	}

	private function credit( Research $research, ?Research $origin ): string {
		$author = $this->name( $research->originOwner );
		$by = $author === null ? $this->parts->msg( 'rev-deleted-user' )->escaped() : $this->parts->userLink( $author );
		$message = $origin
			? $this->parts->msg( 'footpath-research-fork-of' )
				->rawParams( $by, $this->parts->link( $origin->page(), $origin->content->name ) )
			: $this->parts->msg( 'footpath-research-fork-of-gone' )->rawParams( $by );
		return $message->escaped();
	}

	private function actions( Research $research ): string {
		$viewer = $this->parts->context->getUser();
		$own = $research->isOwnedBy( $viewer );
		$public = $research->audience === Audience::Everyone;
		$html = $this->link(
			SpecialPage::getTitleFor( 'Explore' ),
			'open',
			'cdx-button--action-progressive cdx-button--weight-primary',
			[ 'open' => $research->id ]
		);
		$html .= $own ? $this->link( $research->page( 'edit' ), 'edit' ) : '';
		if ( $viewer->isNamed() ) {
			$token = $this->parts->context->getCsrfTokenSet()->getToken()->toString();
			$html .= Html::hidden( 'wpEditToken', $token ) . $this->button( 'fork' );
		} else {
			$back = [ 'returnto' => $research->page()->getPrefixedText() ];
			$html .= $this->link( SpecialPage::getTitleFor( 'Userlogin' ), 'login', '', $back );
		}
		if ( $own && $research->audience !== Audience::Removed ) {
			$html .= $this->button( $public ? 'withdraw' : 'publish' );
		}
		if ( $own || ( $public && $viewer->isAllowed( 'footpath-moderate' ) ) ) {
			$action = $own ? 'delete' : 'remove';
			$html .= $this->link( $research->page( $action ), $action, 'cdx-button--action-destructive' );
		}
		return Html::rawElement( 'form', [
			'class' => 'footpath-explore-buttons',
			'method' => 'post',
			'action' => $research->page()->getLocalURL(),
		], $html );
	}

	private function button( string $action ): string {
		$label = $this->parts->msg( "footpath-research-$action" )->text();
		return SubmitButton::html( [ 'name' => 'do', 'value' => $action ], $label );
	}

	private function link( Title $page, string $action, string $class = '', array $query = [] ): string {
		$attributes = [ 'class' => self::BUTTON . " $class", 'href' => $page->getLocalURL( $query ) ];
		return Html::element( 'a', $attributes, $this->parts->msg( "footpath-research-$action" )->text() );
	}

	/** @return ?string Null if it is hidden */
	private function name( int $userId ): ?string {
		$user = $this->users->newFromId( $userId );
		return $user->isHidden() || !$user->isNamed() ? null : $user->getName();
	}
}
