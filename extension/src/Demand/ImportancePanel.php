<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Interests\Statement;
use MediaWiki\Extension\Footpath\SubmitButton;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** A question's importance, and for a member the form to rate it. All anonymous readers get the same HTML. */
class ImportancePanel {

	public function __construct(
		private readonly DemandStore $questions,
		private readonly ImportancePolicy $policy,
		private readonly ImportanceStore $ratings,
		private readonly RoundStore $rounds
	) {
	}

	public function html( IContextSource $context, Title $question ): string {
		$context->getOutput()->addModuleStyles( 'ext.footpath.demand.importance.styles' );
		$figures = ( new DemandFormatter( $context->msg( ... ) ) )
			->importance( $this->questions->of( $question->getId() ) );
		$heading = Html::element(
			'strong', [ 'id' => 'footpath-importance-label' ], $context->msg( 'footpath-demand-question' )->text()
		);
		$published = Html::element( 'span', [ 'class' => 'footpath-importance-figures' ], $figures );
		$language = $context->getLanguage();
		return Html::rawElement( 'section', [
			'id' => 'footpath-importance',
			'class' => 'footpath-importance noprint',
			'aria-labelledby' => 'footpath-importance-label',
			'lang' => $language->getHtmlCode(),
			'dir' => $language->getDir(),
		], Html::rawElement( 'div', [ 'class' => 'footpath-importance-heading' ], "$heading $published" )
			. $this->controls( $context, $question ) );
	}

	private function controls( IContextSource $context, Title $question ): string {
		$user = $context->getUser();
		if ( !$user->isNamed() ) {
			$login = SpecialPage::getTitleFor( 'Userlogin' )
				->getLocalURL( [ 'returnto' => $question->getPrefixedText() ] );
			return self::note( Html::element(
				'a', [ 'href' => $login, 'rel' => 'nofollow' ], $context->msg( 'footpath-demand-log-in' )->text()
			) );
		}
		$rating = current( $this->ratings->of( $user, $question ) ) ?: null;
		$refusal = $this->policy->refusalOf( $user, $question );
		if ( $refusal ) {
			return self::note( $context->msg( "footpath-demand-refused-$refusal" )->escaped() )
				. ( $rating ? self::form( $context, $question, self::withdrawal( $context, true ), '' ) : '' );
		}
		$outdated = $rating && $rating->time < $this->rounds->start();
		$buttons = '';
		for ( $level = 1; $level <= Statement::MAX_LEVEL; $level++ ) {
			$label = $context->msg( "footpath-rating-$level" )->text();
			$pressed = $level === $rating?->level;
			$buttons .= SubmitButton::point( [ 'name' => 'rating', 'value' => $level ], $label, $pressed );
		}
		if ( $outdated ) {
			$buttons .= SubmitButton::html( [
				'name' => 'rating',
				'value' => $rating->level,
				'class' => [ 'cdx-button--action-progressive', 'footpath-importance-confirm' ],
			], $context->msg( 'footpath-demand-confirm' )->text() );
		}
		$status = $outdated ? $context->msg( 'footpath-demand-outdated' )->text() : '';
		return self::form( $context, $question, $buttons . self::withdrawal( $context, (bool)$rating ), $status );
	}

	/** It posts to Special:RateQuestion unless the script takes it over. */
	private static function form( IContextSource $context, Title $question, string $buttons, string $status ): string {
		$context->getOutput()->addModules( 'ext.footpath.demand.importance' );
		$context->getOutput()->getMetadata()->setPreventClickjacking( true );
		return Html::rawElement(
			'form',
			[ 'method' => 'post', 'action' => SpecialPage::getTitleFor( 'RateQuestion' )->getLocalURL() ],
			Html::hidden( 'pageid', $question->getId() )
				. Html::hidden( 'wpEditToken', $context->getCsrfTokenSet()->getToken()->toString() )
				. Html::rawElement( 'div', [ 'class' => 'footpath-importance-buttons' ], $buttons )
				. Html::element( 'div', [ 'class' => 'footpath-importance-note', 'role' => 'status' ], $status )
		);
	}

	private static function withdrawal( IContextSource $context, bool $shown ): string {
		return SubmitButton::html(
			[ 'name' => 'rating', 'value' => '0', 'class' => [ 'cdx-button--weight-quiet' ], 'hidden' => !$shown ],
			$context->msg( 'footpath-rating-withdraw' )->text()
		);
	}

	private static function note( string $html ): string {
		return Html::rawElement( 'div', [ 'class' => 'footpath-importance-note' ], $html );
	}
}
