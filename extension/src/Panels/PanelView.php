<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Html\Html;
use MediaWiki\Linker\LinkRenderer;
use MediaWiki\Output\OutputPage;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;
use MediaWiki\User\UserIdentityLookup;

/**
 * A panel as one reader sees it. The method takes answers to be independent, so the results stay folded for those who
 * have not answered.
 */
class PanelView {

	public const ANCHOR = 'footpath-panel';
	public const STYLES = [ 'ext.footpath.panels', 'mediawiki.codex.messagebox.styles' ];
	private const MAX_NAMED = 50;

	public function __construct(
		private readonly PanelStore $panels,
		private readonly BallotStore $ballots,
		private readonly AnswerCommand $command,
		private readonly UserIdentityLookup $users,
		private readonly LinkRenderer $links
	) {
	}

	/** @param array<string,Item> $items */
	public function html( OutputPage $out, array $items ): string {
		$out->addModuleStyles( self::STYLES );
		[ $words, $page, $user ] = [ new Words( $out->getContext() ), $out->getTitle(), $out->getUser() ];
		[ $pageId, $forms ] = [ $page->getId(), new FormRenderer( $words ) ];
		$state = $this->panels->state( $pageId );
		$results = ( new ResultRenderer( $words, $items, $state ) )->html();
		$few = (bool)$state->result->missing( $items );
		$ballot = new Ballot();
		if ( $user->isNamed() ) {
			$out->disableClientCache();
			$out->getMetadata()->setPreventClickjacking( true );
			$ballot = $this->ballots->of( $user, $pageId );
			$results .= $few ? '' : $this->named( $words, $pageId );
		}
		$refusal = $this->command->refusalOf( $user, $page );
		$form = $refusal
			? self::refusal( $words, $refusal, $page ) . $forms->questions( $items, null )
				. ( $ballot->answers ? $forms->withdrawal( $pageId ) : '' )
			: $words->note( 'privacy' ) . $forms->form( $pageId, $items, $ballot );
		$answered = count( array_intersect_key( $ballot->answers, $items ) );
		if ( !$answered ) {
			return $words->frame( $form . $words->details( 'peek', $results, $few ) );
		}
		$own = $words->message( 'answered', $answered, count( $items ) )->parse() . ' '
			. self::competence( $words, $ballot, $state, $few );
		return $words->frame( Html::successBox( $own ) . $words->details( 'change', $form ) . $results );
	}

	private static function refusal( Words $words, string $refusal, Title $page ): string {
		$login = SpecialPage::getTitleFor( 'Userlogin' )->getFullURL( [ 'returnto' => $page->getPrefixedText() ] );
		return Html::noticeBox( $words->message( "refused-$refusal" )->params( $login )->parse(), 'plainlinks' );
	}

	private static function competence( Words $words, Ballot $ballot, PanelState $state, bool $few ): string {
		return ( match ( true ) {
			$ballot->version > $state->seen => $words->message( 'counting' ),
			$few || $ballot->competence === null => $words->message( 'competence-none' ),
			default => $words->message( $state->result->camps ? 'competence-camp' : 'competence', $ballot->competence ),
		} )->parse();
	}

	/** For members alone, whose pages are in no cache that could outlast a change of mind or a hidden name. */
	private function named( Words $words, int $pageId ): string {
		$percents = $this->ballots->shown( $pageId, self::MAX_NAMED );
		if ( !$percents ) {
			return '';
		}
		$members = $this->users->newSelectQueryBuilder()->whereUserIds( array_keys( $percents ) )->hidden( false )
			->caller( __METHOD__ )->fetchUserIdentities();
		$entries = array_fill_keys( array_keys( $percents ), '' );
		foreach ( $members as $member ) {
			$name = $member->getName();
			$link = $this->links->makePreloadedLink( Title::makeTitle( NS_USER, $name ), $name );
			$entry = $words->message( 'named-member', $percents[$member->getId()] )->rawParams( "<bdi>$link</bdi>" );
			$entries[$member->getId()] = Html::rawElement( 'li', [], $entry->escaped() );
		}
		$list = implode( '', $entries );
		return $list ? $words->heading( 'named' ) . "<ul>$list</ul>" : '';
	}
}
