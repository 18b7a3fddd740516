<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Archive\Byline;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Html\Html;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** One contribution's author, marks and text. */
class ContributionRenderer {

	/** @var array<string,string> */
	private array $authorLinks = [];

	public function __construct(
		private readonly IContextSource $context,
		private readonly Phrases $phrases,
		private readonly Discussion $discussion
	) {
	}

	public function byline( Contribution $one, bool $fresh = false ): string {
		$date = Html::element(
			'time',
			[ 'datetime' => gmdate( 'Y-m-d\TH:i:s\Z', $one->time ) ],
			$this->context->getLanguage()->userDate( $one->time, $this->context->getUser() )
		);
		$words = $this->phrases->html( "footpath-faq-by-{$one->kind->value}", $this->author( $one ) );
		$origin = $one->credit ? Byline::origin( $one->credit, $this->phrases ) . ' ' : '';
		$marks = $this->marks( $one, $fresh );
		return "<div class=\"footpath-byline\"><span>$words</span> $date $origin$marks</div>";
	}

	public function text( Contribution $one ): string {
		$html = $this->discussion->html( new Passage( $one->page ) );
		return $this->prose( $one->title, $one->credit ? Byline::withoutCredit( $html ) : $html );
	}

	/** A source that the reader may not read is not named. */
	public function source( Contribution $one ): string {
		$page = $this->discussion->mentioned[$one->source] ?? null;
		if ( !$page ) {
			$gone = 'footpath-faq-source-gone';
			return $this->discussion->lacksSource( $one )
				? Html::element( 'div', [ 'class' => 'footpath-source' ], $this->phrases->text( $gone ) )
				: '';
		}
		$title = Title::newFromPageIdentity( $page )->createFragmentTarget( $one->section );
		$html = $this->discussion->html( new Passage( $page, $one->section ) );
		$words = $html === '' ? 'footpath-faq-see' : 'footpath-faq-from';
		$caption = $this->phrases->html( $words, self::link( $title ) );
		return "<div class=\"footpath-source\"><div class=\"footpath-source-name\">$caption</div>"
			. $this->prose( $title, $html ) . '</div>';
	}

	public static function link( Title $title ): string {
		$label = $title->getPrefixedText() . ( $title->hasFragment() ? " § {$title->getFragment()}" : '' );
		return Html::rawElement( 'a', [ 'href' => $title->getLinkURL() ], Html::element( 'bdi', [], $label ) );
	}

	private function prose( Title $title, string $html ): string {
		$language = $title->getPageLanguage();
		return $html === '' ? '' : Html::rawElement( 'div', [
			'class' => "footpath-text mw-parser-output mw-content-{$language->getDir()}",
			'lang' => $language->getHtmlCode(),
			'dir' => $language->getDir(),
		], $html );
	}

	private function author( Contribution $one ): string {
		if ( $one->credit ) {
			return Byline::author( $one->credit );
		}
		$name = $one->userHidden ? null : $this->discussion->authors[$one->userId] ?? null;
		if ( $name === null ) {
			$hidden = $one->userId || $one->userHidden;
			return $this->phrases->html( $hidden ? 'footpath-faq-hidden' : 'footpath-faq-visitor' );
		}
		$this->authorLinks[$name] ??= Html::rawElement(
			'a',
			[
				'class' => 'footpath-author',
				'href' => SpecialPage::getTitleFor( 'Contributions', $name )->getLocalURL(),
			],
			Html::element( 'bdi', [], $name )
		);
		return $this->authorLinks[$name];
	}

	private function marks( Contribution $one, bool $fresh ): string {
		$root = $this->discussion->root;
		$support = $this->discussion->mentioned[$one->restsOn] ?? null;
		$marks = array_filter( [
			'solved' => $one->kind === Kind::Answer && $root->solution === $one->id,
			'retracted' => $one->retracted,
			'disputed' => $one->dispute === 'disputed',
			'undecided' => $one->dispute === 'undecided',
			'shaken' => $support,
			'new' => $fresh && !$one->credit && $this->discussion->stands( $one ),
		] );
		$html = [];
		foreach ( array_keys( $marks ) as $mark ) {
			$html[] = Html::element( $mark === 'shaken' ? 'a' : 'span', [
				'class' => "footpath-mark footpath-mark-$mark",
				'title' => $this->phrases->text( "footpath-mark-$mark-help" ),
				'href' => $mark === 'shaken' ? Title::newFromPageIdentity( $support )->getLocalURL() : null,
			], $this->phrases->text( "footpath-mark-$mark" ) );
		}
		return implode( ' ', $html );
	}
}
