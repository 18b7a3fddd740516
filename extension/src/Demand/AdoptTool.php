<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Faq\Index\Markup;
use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Footpath\Visibility\EveryReader;
use MediaWiki\Extension\Footpath\Visibility\VisibilityFilter;
use MediaWiki\Html\Html;
use MediaWiki\Message\Message;
use MediaWiki\Title\Title;
use StatusValue;
use Wikimedia\Rdbms\IDBAccessObject;

/** Makes a question, and an answer with the section as its source, for chosen sections of an existing page. */
class AdoptTool implements ActingTool {

	/** Each takes two edits, and all of them one request. */
	private const MAX_AT_ONCE = 25;

	public function __construct(
		private readonly Settings $settings,
		private readonly SectionLookup $sections,
		private readonly VisibilityFilter $filter,
		private readonly EveryReader $everyReader
	) {
	}

	public function html( ListRenderer $view, Paging $paging ): string {
		$context = $view->context;
		$name = $context->getRequest()->getText( 'page' );
		$html = Html::rawElement(
			'form',
			[ 'action' => wfScript() ],
			Html::hidden( 'title', $context->getTitle()->getPrefixedText() )
				. $view->field( 'page', $name, 'footpath-demand-adopt-page', 'footpath-demand-adopt-list' )
		);
		if ( $name === '' ) {
			return $html;
		}
		$page = $this->page( $context );
		if ( !$page ) {
			return $html . Html::errorBox( $context->msg( 'footpath-demand-adopt-bad-page' )->parse() );
		}
		$sections = $this->sections->in( $page );
		$chosen = self::chosen( $context );
		$boxes = '';
		foreach ( array_keys( $sections ) as $index => $anchor ) {
			$ticked = in_array( (string)$anchor, $chosen, true );
			$id = "footpath-section-$index";
			$boxes .= self::checkbox( $context, $id, (string)$anchor, $sections[$anchor], $ticked );
		}
		if ( $boxes === '' ) {
			return $html . $view->notice( 'footpath-demand-empty-adopt' );
		}
		$legend = $context->msg( 'footpath-demand-adopt-choose' )->numParams( self::MAX_AT_ONCE )->escaped();
		return $html . $view->form(
			[ 'page' => $page->getPrefixedText() ],
			"<fieldset class=\"footpath-faq-sections\"><legend>$legend</legend>$boxes</fieldset>"
				. $view->button( 'footpath-demand-adopt', primary: true )
		);
	}

	public function act( IContextSource $context ): StatusValue {
		$page = $this->page( $context );
		$chosen = array_flip( self::chosen( $context ) );
		$sections = array_intersect_key( $page ? $this->sections->in( $page ) : [], $chosen );
		if ( !$sections || count( $sections ) > self::MAX_AT_ONCE ) {
			return StatusValue::newFatal( 'footpath-demand-adopt-count', Message::numParam( self::MAX_AT_ONCE ) );
		}
		foreach ( $sections as $section ) {
			$status = $section->adopted ? null : self::adopt( $context, $section );
			if ( $status && !$status->isOK() ) {
				$heading = wfEscapeWikiText( $section->question->getText() );
				return StatusValue::newFatal( 'footpath-demand-adopt-stopped', $heading )->merge( $status );
			}
		}
		return StatusValue::newGood( [ 'page' => $page->getPrefixedText(), 'done' => 1 ] );
	}

	private static function adopt( IContextSource $context, Section $section ): StatusValue {
		$summary = $context->msg( 'footpath-demand-summary-adopt' )
			->plaintextParams( OrdinaryEdit::target( $section->source ) );
		$answer = Markup::call( Markup::ANSWERS, $section->question ) . "\n"
			. Markup::call( Markup::SOURCE, $section->source );
		foreach ( [ [ $section->question, '' ], [ $section->answer, $answer ] ] as [ $page, $text ] ) {
			$status = $page->exists( IDBAccessObject::READ_LATEST )
				? null
				: OrdinaryEdit::save( $context, $page, $summary, [ 'text' => $text, 'createonly' => 1 ] );
			if ( $status && !$status->isOK() ) {
				return $status;
			}
		}
		return StatusValue::newGood();
	}

	/** Its headings become titles, so it must be one that every reader may read. */
	private function page( IContextSource $context ): ?Title {
		$page = Title::newFromText( $context->getRequest()->getText( 'page' ) )?->createFragmentTarget( '' );
		return $page?->canExist()
			&& !$this->settings->isFaqNamespace( $page->getNamespace() )
			&& $this->filter->mayOffer( $context->getAuthority(), $page )
			&& $this->filter->mayOffer( $this->everyReader->authority(), $page ) ? $page : null;
	}

	/** @return string[] Anchors */
	private static function chosen( IContextSource $context ): array {
		return array_filter( $context->getRequest()->getArray( 'sections' ) ?? [], 'is_string' );
	}

	private static function checkbox(
		IContextSource $context, string $id, string $anchor, Section $section, bool $ticked
	): string {
		$note = match ( true ) {
			$section->adopted => $context->msg( 'footpath-demand-adopt-done' )->text(),
			$section->question->exists() => $context->msg( 'footpath-demand-adopt-asked' )->text(),
			default => '',
		};
		$label = Html::element( 'bdi', [], $section->question->getText() ) . ' '
			. Html::element( 'span', [ 'class' => 'footpath-faq-details' ], $note );
		return Html::rawElement(
			'div',
			[ 'class' => 'cdx-checkbox', 'style' => 'margin-inline-start: ' . 1.5 * ( $section->depth - 1 ) . 'em;' ],
			Html::input( 'sections[]', $anchor, 'checkbox', [
				'id' => $id,
				'class' => 'cdx-checkbox__input',
				'checked' => $ticked || $section->adopted,
				'disabled' => $section->adopted,
			] )
				. Html::element( 'span', [ 'class' => 'cdx-checkbox__icon' ] )
				. Html::rawElement( 'label', [ 'for' => $id, 'class' => 'cdx-checkbox__label' ], "<span>$label</span>" )
		);
	}
}
