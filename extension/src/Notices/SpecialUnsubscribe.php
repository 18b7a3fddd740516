<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\UnlistedSpecialPage;
use MediaWiki\User\UserFactory;

/**
 * Only a POST changes anything, so a scanner that follows the link does no harm. A person's browser posts the form by
 * itself, and a mail program posts to the same address (RFC 8058). The signed token stands in for a login and a CSRF
 * token.
 */
class SpecialUnsubscribe extends UnlistedSpecialPage {

	public function __construct(
		private readonly UnsubscribeLinks $links,
		private readonly Subscriptions $subscriptions,
		private readonly UserFactory $users
	) {
		parent::__construct( UnsubscribeLinks::PAGE );
	}

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->setHeaders();
		$out = $this->getOutput();
		$out->disableClientCache();
		$out->addModuleStyles( [ 'ext.footpath.unsubscribe.styles', 'mediawiki.codex.messagebox.styles' ] );
		$request = $this->getRequest();
		[ $userId, $topic ] = $this->links->verify( $request->getText( 'token' ) ) ?? [ 0, null ];
		$member = $this->users->newFromId( $userId );
		$member->load();
		if ( !$member->isNamed() ) {
			$out->setStatusCode( 400 );
			$out->addHTML( Html::errorBox( $this->msg( 'footpath-unsubscribe-bad' )->parse() ) );
			return;
		}
		$again = $request->wasPosted() && $request->getCheck( 'subscribe' );
		if ( $request->wasPosted() ) {
			$this->checkReadOnly();
			$this->subscriptions->chooseMail( $member, $topic, $again );
		}
		if ( $again ) {
			$out->addHTML( Html::successBox( $this->msg( 'footpath-unsubscribe-undone' )->escaped() ) );
			$out->addHTML( $this->form( 'unsubscribe' ) );
		} elseif ( $request->wasPosted() || $this->subscriptions->hasUnsubscribed( $member, $topic ) ) {
			$out->addHTML( Html::successBox( $this->msg( "footpath-unsubscribe-done-$topic->value" )->escaped() ) );
			$out->addWikiMsg( 'footpath-unsubscribe-mistake' );
			$out->addHTML( $this->form( 'subscribe' ) );
		} else {
			$out->addWikiMsg( "footpath-unsubscribe-ask-$topic->value" );
			$out->addHTML( $this->form( 'unsubscribe' ) );
			$out->addModules( 'ext.footpath.unsubscribe' );
		}
	}

	private function form( string $action ): string {
		$address = $this->getPageTitle()->getLocalURL( [ 'token' => $this->getRequest()->getText( 'token' ) ] );
		return Html::rawElement(
			'form',
			[ 'id' => "footpath-$action", 'method' => 'post', 'action' => $address ],
			Html::element(
				'button',
				[ 'class' => 'cdx-button cdx-button--action-progressive', 'name' => $action, 'value' => '1' ],
				$this->msg( "footpath-$action-button" )->text()
			)
		);
	}

	public function doesWrites(): bool {
		return true;
	}
}
