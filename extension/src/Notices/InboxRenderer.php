<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Scores\FigureFormatter;
use MediaWiki\Html\Html;
use MediaWiki\Title\Title;

/** The member's notices on Special:MyImpact, and whether they come by mail too. */
class InboxRenderer {

	private const IN_SIGHT = 3;
	private const MAX = 30;

	public function __construct(
		private readonly IContextSource $context,
		private readonly Inbox $inbox,
		private readonly Subscriptions $subscriptions
	) {
	}

	public function render(): string {
		// The notice to which a web notification led is open, and in sight however old it is.
		$asked = $this->context->getRequest()->getInt( 'notice' );
		$inSight = [];
		$older = [];
		foreach ( $this->inbox->letters( $this->context ) as $stored => $letter ) {
			if ( $stored->id === $asked || count( $inSight ) < self::IN_SIGHT ) {
				$inSight[] = $this->notice( $stored, $letter, $stored->id === $asked );
			} elseif ( count( $inSight ) + count( $older ) < self::MAX ) {
				$older[] = $this->notice( $stored, $letter, false );
			}
		}
		$more = $this->context->msg( 'footpath-notices-older' )->numParams( count( $older ) );
		return Html::rawElement( 'div', [ 'class' => 'footpath-notices' ], implode( '', [
			...( $inSight ?: [ Html::element( 'p', [], $this->context->msg( 'footpath-notices-empty' )->text() ) ] ),
			$older ? Html::rawElement(
				'details',
				[ 'class' => 'footpath-notices-older' ],
				Html::element( 'summary', [], $more->text() ) . implode( '', $older )
			) : '',
			$this->mailStatus(),
		] ) );
	}

	private function notice( StoredNotice $stored, Letter $letter, bool $open ): string {
		$link = static fn ( Title $title, string $label ) =>
			Html::rawElement( 'a', [ 'href' => $title->getLocalURL() ], $label );
		$body = Html::rawElement( 'p', [], $letter->opening->html( $link ) );
		foreach ( $letter->sections as $section ) {
			$tag = $section->isList ? 'li' : 'p';
			$lines = array_map(
				static fn ( Sentence $line ) => Html::rawElement( $tag, [], $line->html( $link ) ),
				$section->lines
			);
			$body .= Html::rawElement( 'h3', [], $section->heading->html() )
				. Html::rawElement( $section->isList ? 'ul' : 'div', [], implode( '', $lines ) );
		}
		if ( !$letter->target->isSpecial( 'MyImpact' ) ) {
			$body .= Html::rawElement( 'p', [], $link( $letter->target, $letter->action->html() ) );
		}
		$date = Html::element(
			'time',
			[ 'class' => 'footpath-note', 'datetime' => wfTimestamp( TS_ISO_8601, $stored->time ), 'dir' => 'auto' ],
			FigureFormatter::in( $this->context )->day( $stored->time, $this->context->getUser() )
		);
		return Html::rawElement(
			'details',
			[ 'class' => 'footpath-notice', 'id' => "footpath-notice-$stored->id", 'open' => $open ],
			Html::rawElement( 'summary', [], $letter->headline->html() . " $date" )
				. Html::rawElement( 'div', [], $body )
		);
	}

	private function mailStatus(): string {
		if ( $this->subscriptions->mode === MailMode::Off ) {
			return '';
		}
		$user = $this->context->getUser();
		$state = match ( true ) {
			!$user->isEmailConfirmed() => 'unconfirmed',
			$this->subscriptions->wantsMail( $user, Topic::Scores ) => 'on',
			default => 'off',
		};
		$section = WebNotifier::isAvailable() && $state !== 'unconfirmed' ? 'echo' : 'personal';
		$text = $this->context->msg( "footpath-notices-mail-$state", "Special:Preferences#mw-prefsection-$section" );
		return Html::rawElement( 'p', [ 'class' => 'footpath-note footpath-mail-status' ], $text->parse() );
	}
}
