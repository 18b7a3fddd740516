<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Interests;

use HtmlArmor;
use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Service\Estimate;
use MediaWiki\Extension\Footpath\SubmitButton;
use MediaWiki\Html\Html;
use MediaWiki\Linker\LinkRenderer;
use MediaWiki\Title\Title;

/** The parts of Special:MyInterests. Each button is a whole request, so none needs JavaScript. */
class InterestsRenderer {

	/** @var array<string,string> */
	private array $texts = [];

	public function __construct(
		private readonly IContextSource $context,
		private readonly LinkRenderer $links,
		private readonly Title $here
	) {
	}

	public function controls( bool $paused, bool $recording ): string {
		$link = fn ( string $name, string $classes ) => Html::element( 'a', [
			'id' => "footpath-$name",
			'href' => $this->here->getSubpage( $name )->getLocalURL(),
			'class' => "cdx-button cdx-button--fake-button cdx-button--fake-button--enabled$classes",
		], $this->text( "footpath-interests-$name" ) );
		$pause = SubmitButton::html(
			[ 'name' => 'pause', 'value' => $paused ? '0' : '1' ],
			$this->text( $paused ? 'footpath-interests-resume' : 'footpath-interests-pause' )
		);
		return $this->form(
			'footpath-interests-controls',
			( $recording ? $pause : '' ) . $link( 'export', '' ) . $link( 'erase', ' cdx-button--action-destructive' )
		);
	}

	public function list( InterestList $list ): string {
		$html = Html::element( 'h2', [], $this->text( 'footpath-interests-pages' ) );
		if ( $list->serviceAway ) {
			$html .= Html::warningBox( $this->context->msg( 'footpath-interests-away' )->parse(), 'footpath-away' );
		} elseif ( !$list->interests ) {
			$html .= $this->context->msg( 'footpath-interests-empty' )->parseAsBlock();
		}
		if ( !$list->interests ) {
			return $html;
		}
		$rows = implode( array_map( $this->row( ... ), $list->interests ) );
		return $html . $this->context->msg( 'footpath-interests-help' )->parseAsBlock()
			. $this->form( 'footpath-interests', Html::rawElement( 'ul', [], $rows ) );
	}

	private function row( Interest $interest ): string {
		$id = $interest->page->getId();
		$title = $interest->page->getPrefixedText();
		$about = $this->links->makePreloadedLink( $interest->page, new HtmlArmor( Html::element( 'bdi', [], $title ) ) )
			. Html::rawElement( 'span', [ 'class' => 'footpath-interest-detail' ], $this->detail( $interest ) );
		$remove = SubmitButton::html( [
			'name' => 'remove',
			'value' => $id,
			'class' => [ 'cdx-button--weight-quiet', 'cdx-button--action-destructive' ],
			'aria-label' => $this->context->msg( 'footpath-interests-remove-label' )->plaintextParams( $title )->text(),
		], $this->text( 'footpath-interests-remove' ) );
		return Html::rawElement( 'li', [ 'id' => "footpath-interest-$id" ],
			Html::rawElement( 'div', [ 'class' => 'footpath-interest-page' ], $about )
			. $this->bar( $interest->estimate )
			. Html::rawElement( 'div', [ 'class' => 'footpath-interest-buttons' ], $this->scale( $interest ) . $remove )
		);
	}

	private function detail( Interest $interest ): string {
		$language = $this->context->getLanguage();
		$estimate = $interest->estimate;
		$parts = [];
		if ( $estimate?->views ) {
			$parts[] = $this->context->msg( 'footpath-interests-views' )->numParams( $estimate->views )->params(
				$language->userDate( wfTimestamp( TS_MW, $estimate->last ), $this->context->getUser() )
			)->text();
		}
		if ( $estimate?->seconds >= 1 ) {
			$unit = $estimate->seconds < 60 ? 'seconds' : 'minutes';
			$parts[] = $language->formatDuration( (int)$estimate->seconds, [ $unit ] );
		}
		if ( $interest->rating ) {
			$parts[] = $this->context->msg( 'footpath-interests-rated' )->numParams( $interest->rating )->text();
		}
		return implode( ' · ', array_map( static fn ( string $part ) => Html::element( 'bdi', [], $part ), $parts ) );
	}

	private function bar( ?Estimate $estimate ): string {
		if ( !$estimate ) {
			return '';
		}
		$percent = (int)round( 100 * $estimate->interest );
		return Html::rawElement( 'div', [
			'class' => 'footpath-interest-bar',
			'role' => 'meter',
			'aria-label' => $this->text( 'footpath-interests-estimate' ),
			'aria-valuenow' => $percent,
			'title' => $this->text( 'footpath-interests-estimate' ),
		], Html::element( 'div', [ 'style' => "width: $percent%;" ] ) );
	}

	/** The pressed button takes the correction back. */
	private function scale( Interest $interest ): string {
		$buttons = '';
		for ( $level = 1; $level <= Statement::MAX_LEVEL; $level++ ) {
			$pressed = $level === $interest->correction;
			$buttons .= SubmitButton::point( [
				'name' => 'correct',
				'value' => $interest->page->getId() . ':' . ( $pressed ? 0 : $level ),
				'title' => $this->text( "footpath-interests-level-$level" ),
			], $this->context->getLanguage()->formatNum( $level ), $pressed );
		}
		$label = $this->context->msg( 'footpath-interests-scale' )
			->plaintextParams( $interest->page->getPrefixedText() );
		return Html::rawElement( 'div', [ 'role' => 'group', 'aria-label' => $label->text() ], $buttons );
	}

	private function form( string $class, string $html ): string {
		return Html::rawElement(
			'form',
			[ 'class' => $class, 'method' => 'post', 'action' => $this->here->getLocalURL() ],
			Html::hidden( 'wpEditToken', $this->context->getCsrfTokenSet()->getToken()->toString() ) . $html
		);
	}

	private function text( string $key ): string {
		$this->texts[$key] ??= $this->context->msg( $key )->text();
		return $this->texts[$key];
	}
}
