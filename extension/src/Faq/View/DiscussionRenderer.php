<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Html\Html;

/** What follows the text on a question's or an answer's page. */
class DiscussionRenderer {

	private readonly Phrases $phrases;
	private readonly ContributionRenderer $parts;
	private readonly ActionRenderer $actions;

	public function __construct(
		private readonly IContextSource $context,
		private readonly Discussion $discussion,
		Stake $stake
	) {
		$this->phrases = new Phrases( $context );
		$this->parts = new ContributionRenderer( $context, $this->phrases, $discussion );
		$this->actions = new ActionRenderer( $context, $this->phrases, $discussion, $stake );
	}

	public function render(): string {
		$root = $this->discussion->root;
		$places = $this->discussion->places[$root->id] ?? [];
		$answers = array_filter( $places, static fn ( Placement $one ) => $one->contribution->kind === Kind::Answer );
		$own = Html::rawElement(
			'div',
			[ 'id' => Contribution::anchor( $root->id ), 'class' => 'footpath-root' ],
			$this->parts->source( $root ) . $this->parts->byline( $root ) . $this->actions->render( $root )
		);
		$language = $this->context->getLanguage();
		return Html::rawElement(
			'div',
			[ 'class' => 'footpath-faq', 'lang' => $language->getHtmlCode(), 'dir' => $language->getDir() ],
			$own . $this->list( array_diff_key( $places, $answers ), 'responses' )
				. ( $root->kind === Kind::Question ? $this->answers( $answers ) : '' )
		);
	}

	/** @param Placement[] $answers */
	private function answers( array $answers ): string {
		$standing = array_filter( $answers, fn ( Placement $one ) => $this->discussion->stands( $one->contribution ) );
		$heading = $this->context->msg( 'footpath-faq-answers' )->numParams( count( $standing ) )->text();
		$question = $this->discussion->root->title->getPrefixedText();
		$button = Html::element( 'a', [
			'class' => 'cdx-button cdx-button--fake-button cdx-button--fake-button--enabled '
				. 'cdx-button--action-progressive cdx-button--weight-primary',
			'rel' => 'nofollow',
			'href' => $this->phrases->url( 'Answer', [ 'target' => $question ] ),
		], $this->phrases->text( 'footpath-faq-add-answer' ) );
		return Html::rawElement(
			'section',
			[ 'id' => 'footpath-answers', 'aria-labelledby' => 'footpath-answers-heading' ],
			Html::element( 'h2', [ 'id' => 'footpath-answers-heading' ], $heading )
				. ( $answers ? '' : Html::element( 'p', [], $this->phrases->text( 'footpath-faq-unanswered' ) ) )
				. $this->list( $answers, 'answers' )
				. "<p class=\"footpath-add noprint\">$button</p>"
		);
	}

	/** @param Placement[] $places */
	private function list( array $places, string $what ): string {
		$open = '';
		$folded = [];
		foreach ( $places as $place ) {
			$contribution = $place->contribution;
			$solves = $contribution->id === $this->discussion->root->solution;
			if ( !$this->discussion->stands( $contribution ) || ( $place->weak && !$solves ) ) {
				$folded[] = $this->item( $place );
			} else {
				$open .= $this->item( $place );
			}
		}
		if ( !$folded ) {
			return $open;
		}
		$summary = $this->context->msg( "footpath-faq-folded-$what" )->numParams( count( $folded ) )->escaped();
		return "$open<details class=\"footpath-folded\"><summary>$summary</summary>"
			. implode( $folded ) . '</details>';
	}

	private function item( Placement $place ): string {
		$one = $place->contribution;
		$beneath = $this->list( $this->discussion->places[$one->id] ?? [], 'responses' );
		$more = $this->discussion->continued[$one->id] ?? 0;
		if ( $more ) {
			$label = $this->context->msg( 'footpath-faq-continued' )->numParams( $more )->text();
			$beneath .= '<p>' . Html::element( 'a', [ 'href' => $one->title->getLocalURL() ], $label ) . '</p>';
		}
		return Html::rawElement( 'article', [
			'id' => Contribution::anchor( $one->id ),
			'class' => "footpath-contribution footpath-{$one->kind->value}",
			'data-page' => $one->id,
		], $this->parts->byline( $one, $place->fresh ) . $this->parts->text( $one ) . $this->parts->source( $one )
			. $this->actions->render( $one ) . $beneath
		);
	}
}
