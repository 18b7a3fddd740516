<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Block\DatabaseBlock;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;

/** Lists a member's pseudonyms. It takes no user name, so it cannot show another's. */
class SpecialMyPseudonyms extends SpecialPage {

	private const PAGE_LENGTH = 50;

	public function __construct( private readonly PseudonymPolicy $policy, private readonly PseudonymStore $store ) {
		parent::__construct( 'MyPseudonyms' );
	}

	/** @inheritDoc */
	public function execute( $subPage ): void {
		$this->requireNamedUser();
		$this->setHeaders();
		$out = $this->getOutput();
		$out->addModuleStyles( [ 'ext.footpath.pseudonyms', 'mediawiki.codex.messagebox.styles' ] );
		$out->addWikiMsg( $this->policy->enabled ? 'footpath-pseudonyms-intro' : 'footpath-pseudonyms-off' );
		$blocked = array_map(
			static fn ( DatabaseBlock $block ) => $block->getTargetName(),
			$this->policy->blocksOf( $this->getUser() )
		);
		if ( $blocked ) {
			$out->addHTML( Html::warningBox(
				$this->msg( 'footpath-pseudonym-blocked', wfEscapeWikiText( $blocked[0] ) )->parse()
			) );
		}
		$before = $this->getRequest()->getInt( 'before' );
		$pseudonyms = $this->store->recent( $this->getUser(), self::PAGE_LENGTH + 1, $before );
		$shown = array_slice( $pseudonyms, 0, self::PAGE_LENGTH );
		$out->addHTML( $shown
			? Html::rawElement( 'ul', [ 'class' => 'footpath-pseudonyms' ], implode( '', array_map(
				fn ( Pseudonym $one ) => $this->item( $one, in_array( $one->account->getName(), $blocked, true ) ),
				$shown
			) ) )
			: Html::noticeBox( $this->msg( 'footpath-pseudonyms-empty' )->parse(), 'footpath-empty' )
		);
		if ( count( $pseudonyms ) > count( $shown ) ) {
			$url = $this->getPageTitle()->getLocalURL( [ 'before' => end( $shown )->account->getId() ] );
			$older = $this->msg( 'footpath-pseudonyms-older' )->text();
			$out->addHTML( Html::element( 'a', [ 'href' => $url ], $older ) );
		}
		$out->addHTML( Html::element( 'h2', [ 'id' => 'limits' ], $this->msg( 'footpath-pseudonyms-who' )->text() ) );
		$out->addWikiMsg( 'footpath-pseudonyms-who-text' );
	}

	private function item( Pseudonym $pseudonym, bool $blocked ): string {
		$name = $pseudonym->account->getName();
		$facts = [
			$this->msg( $pseudonym->claimed ? 'footpath-pseudonyms-claimed' : 'footpath-pseudonyms-hidden' )->escaped(),
			...( $blocked ? [ $this->msg( 'footpath-pseudonyms-blocked' )->escaped() ] : [] ),
			$this->msg( 'footpath-pseudonyms-since' )
				->dateParams( wfTimestamp( TS_MW, $pseudonym->created ) )->escaped(),
			Html::element(
				'a',
				[ 'href' => SpecialPage::getTitleFor( 'Contributions', $name )->getLocalURL() ],
				$this->msg( 'footpath-pseudonyms-edits' )->numParams( $pseudonym->edits )->text()
			),
		];
		$claim = $pseudonym->claimed ? '' : Html::element( 'a', [
			'href' => SpecialPage::getTitleFor( 'ClaimPseudonym', $name )->getLocalURL(),
			'class' => 'footpath-pseudonym-claim cdx-button cdx-button--fake-button cdx-button--fake-button--enabled',
			'aria-label' => $this->msg( 'footpath-claim-submit' )->plaintextParams( $name )->text(),
		], $this->msg( 'footpath-pseudonyms-claim' )->text() );
		$about = Html::rawElement( 'strong', [], Html::element( 'bdi', [], $name ) )
			. Html::rawElement( 'div', [ 'class' => 'footpath-pseudonym-facts' ], implode( ' · ', $facts ) );
		return Html::rawElement( 'li', [], Html::rawElement( 'div', [], $about ) . $claim );
	}

	public function isListed(): bool {
		return $this->policy->enabled;
	}

	protected function getGroupName(): string {
		return 'users';
	}
}
