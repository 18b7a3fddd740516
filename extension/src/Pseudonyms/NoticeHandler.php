<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Context\IContextSource;
use MediaWiki\Context\RequestContext;
use MediaWiki\Hook\TitleGetEditNoticesHook;
use MediaWiki\Html\Html;
use MediaWiki\Page\Hook\ArticleViewHeaderHook;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;
use MediaWiki\User\UserIdentityLookup;

/** Warns owners before they use their own name where their pseudonym has been, and explains a pseudonym's user page. */
class NoticeHandler implements ArticleViewHeaderHook, TitleGetEditNoticesHook {

	public function __construct(
		private readonly PseudonymStore $store,
		private readonly Owners $owners,
		private readonly ClaimLookup $claims,
		private readonly UserIdentityLookup $users
	) {
	}

	/** @inheritDoc */
	public function onTitleGetEditNotices( $title, $oldid, &$notices ): void {
		$context = RequestContext::getMain();
		$notices += array_filter( [
			'footpath-pseudonym-warning' => $this->warning( $context, $title ),
			'footpath-pseudonym-user' => $this->explanation( $context, $title ),
		] );
	}

	/**
	 * The reply tool shows no edit notices, so a talk page has the warning at its top.
	 *
	 * @inheritDoc
	 */
	public function onArticleViewHeader( $article, &$outputDone, &$pcache ): void {
		$context = $article->getContext();
		$page = $article->getTitle();
		$html = $page->isTalkPage() && $context->getConfig()->get( 'FootpathPseudonyms' )
			? $this->warning( $context, $page )
			: $this->explanation( $context, $page );
		if ( $html !== '' ) {
			$context->getOutput()->addModuleStyles( 'mediawiki.codex.messagebox.styles' );
			$context->getOutput()->addHTML( $html );
		}
	}

	private function warning( IContextSource $context, Title $page ): string {
		// A tool with a bot password or an OAuth grant may edit without being trusted with this.
		if ( !$context->getUser()->isNamed() || !$context->getAuthority()->isAllowed( 'viewmyprivateinfo' ) ) {
			return '';
		}
		$pseudonym = $this->store
			->usedOn( $context->getUser(), [ $page->getId(), $page->getSubjectPage()->getId() ] )[0] ?? null;
		if ( !$pseudonym ) {
			$name = $page->inNamespaces( NS_USER, NS_USER_TALK ) ? $page->getRootText() : '';
			$pseudonym = Names::fits( $name ) ? $this->store->named( $context->getUser(), $name ) : null;
		}
		if ( !$pseudonym || $pseudonym->claimed ) {
			return '';
		}
		$name = $pseudonym->account->getName();
		$query = [ 'page' => $page->getPrefixedText(), 'as' => $name ];
		$section = $context->getRequest()->getText( 'section' );
		$url = SpecialPage::getTitleFor( 'EditAsPseudonym' )
			->getFullURL( $query + ( ctype_digit( $section ) ? [ 'section' => $section ] : [] ) );
		return Html::warningBox(
			$context->msg( 'footpath-pseudonym-warning', wfEscapeWikiText( $name ), $url )->parse(),
			'footpath-pseudonym-warning plainlinks'
		);
	}

	private function explanation( IContextSource $context, Title $page ): string {
		$name = $page->getText();
		if ( !$page->inNamespace( NS_USER ) || !Names::fits( $name )
			|| !$this->owners->isPseudonym( $this->users->getUserIdentityByName( $name )?->getId() ?? 0 )
		) {
			return '';
		}
		$claimant = $this->claims->claimantOf( $name );
		return Html::noticeBox( ( $claimant === null
			? $context->msg( 'footpath-pseudonym-user' )
			: $context->msg( 'footpath-pseudonym-user-claimed', wfEscapeWikiText( $claimant ) )
		)->parse(), 'footpath-pseudonym-user' );
	}
}
