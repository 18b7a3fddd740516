<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Rating\RatingForm;
use MediaWiki\Extension\Footpath\SubmitButton;
use MediaWiki\Html\Html;

/** What a reader can do with a contribution. */
class ActionRenderer {

	private readonly RatingForm $ratingForm;

	public function __construct(
		private readonly IContextSource $context,
		private readonly Phrases $phrases,
		private readonly Discussion $discussion,
		private readonly Stake $stake
	) {
		$this->ratingForm = new RatingForm( $context );
	}

	public function render( Contribution $one ): string {
		$root = $this->discussion->root;
		$title = $one->title->getPrefixedText();
		$actions = [];
		foreach ( [ Kind::Elaboration, Kind::Rebuttal ] as $kind ) {
			$url = $this->phrases->url( 'Answer', [ 'target' => $title, 'kind' => $kind->value ] );
			$actions[] = $this->link( $url, "footpath-faq-add-$kind->value" );
		}
		$talk = $this->context->getConfig()->get( 'FootpathComments' )
			? $this->phrases->url( 'Comment', [ 'page' => $title ] )
			: $one->title->getTalkPageIfDefined()->getLocalURL();
		$actions[] = $this->link( $talk, 'footpath-faq-comment' );
		if ( $one !== $root ) {
			$actions[] = $this->link( $one->title->getLocalURL(), 'footpath-faq-page' );
		}
		if ( $one->kind === Kind::Answer && $root->kind === Kind::Question && isset( $this->stake->own[$root->id] ) ) {
			$actions[] = match ( true ) {
				$root->solution === $one->id => $this->mark( $one, 'unsolve' ),
				$one->retracted => '',
				default => $this->mark( $one, 'solve' ),
			};
		}
		if ( $one->kind !== Kind::Question && isset( $this->stake->own[$one->id] ) ) {
			$actions[] = $this->mark( $one, $one->retracted ? 'restore' : 'retract' );
		}
		$rating = $this->stake->ratings[$one->id] ?? null;
		return ( $rating === null ? '' : $this->ratingForm->inline( $one->id, $rating, $root->id ) )
			. '<div class="footpath-actions noprint">' . implode( ' ', $actions ) . '</div>';
	}

	private function link( string $url, string $label ): string {
		return '<a rel="nofollow" href="' . htmlspecialchars( $url ) . '">' . $this->phrases->html( $label ) . '</a>';
	}

	private function mark( Contribution $one, string $mark ): string {
		return Html::rawElement(
			'form',
			[ 'method' => 'post', 'action' => $this->phrases->url( 'MarkAnswer' ) ],
			Html::hidden( 'pageid', $one->id )
				. Html::hidden( 'from', $this->discussion->root->id )
				. Html::hidden( 'wpEditToken', $this->context->getCsrfTokenSet()->getToken()->toString() )
				. SubmitButton::html(
					[ 'name' => 'mark', 'value' => $mark, 'class' => [ 'cdx-button--weight-quiet' ] ],
					$this->phrases->text( "footpath-faq-$mark" )
				)
		);
	}
}
