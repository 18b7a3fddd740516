<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Related\Placing;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Hook\GetDoubleUnderscoreIDsHook;
use MediaWiki\Hook\ParserFirstCallInitHook;
use MediaWiki\MediaWikiServices;
use MediaWiki\Message\Message;
use MediaWiki\Parser\Parser;
use MediaWiki\SpecialPage\SpecialPage;

/** {{#footpath-faq:list|length}} and __RETIREDQUESTION__ */
class WikitextHandler implements GetDoubleUnderscoreIDsHook, ParserFirstCallInitHook {

	/** Here, so that a page view need load no other class for it. */
	public const RETIRED = 'retiredquestion';

	private const DEFAULT_LENGTH = 20;

	public function __construct( private readonly Settings $settings, private readonly Tables $tables ) {
	}

	/** @inheritDoc */
	public function onGetDoubleUnderscoreIDs( &$doubleUnderscoreIDs ): void {
		$doubleUnderscoreIDs[] = self::RETIRED;
	}

	/** @inheritDoc */
	public function onParserFirstCallInit( $parser ): void {
		$parser->setFunctionHook( 'footpath-faq', $this->render( ... ) );
	}

	/** Returns wikitext, which every parser can take. */
	private function render( Parser $parser, string $given = '', string $length = '' ): string {
		$name = $given === '' ? Selection::Important->value : strtolower( $given );
		$count = filter_var( $length === '' ? self::DEFAULT_LENGTH : $length, FILTER_VALIDATE_INT );
		if ( !PlacedList::isName( $name ) ) {
			$message = $parser->msg( 'footpath-demand-bad-list' )->plaintextParams( $parser->killMarkers( $given ) );
			return self::error( $parser, $message );
		}
		if ( $count < 1 || $count > PlacedList::MAX_LENGTH ) {
			$message = $parser->msg( 'footpath-demand-bad-length' )->numParams( PlacedList::MAX_LENGTH );
			return self::error( $parser, $message );
		}
		$output = $parser->getOutput();
		$output->setUnsortedPageProperty( PlacedList::PROPERTY . $name );
		if ( !$this->settings->faq || !$this->tables->exist() || !$parser->incrementExpensiveFunctionCount() ) {
			return '';
		}
		Placing::limitCaching( $parser );
		$output->addModuleStyles( [ 'ext.footpath.demand.placed' ] );
		// Not injected: every request that parses a message builds this handler, and few need a list.
		$sections = MediaWikiServices::getInstance()->getService( 'Footpath.PlacedList' )
			->sections( $name, $count, $parser->getPage() );
		$more = SpecialPage::getTitleFor( 'FAQ', match ( true ) {
			ctype_digit( $name ), $name === Selection::Wanted->value => $name,
			default => false,
		} );
		$words = new DemandFormatter( $parser->msg( ... ) );
		return Placing::frame(
			'footpath-placed-faq',
			$words->phrase( 'footpath-demand-title' ),
			self::sections( $words, $sections )
				. '<p>' . Placing::link( $more, $words->phrase( 'footpath-demand-placed-more' ) ) . '</p>'
		);
	}

	/** @param array<array{string,ListedQuestion[]}> $sections */
	private static function sections( DemandFormatter $words, array $sections ): string {
		$text = '';
		foreach ( $sections as [ $heading, $questions ] ) {
			if ( $heading !== '' || count( $sections ) > 1 ) {
				$heading = wfEscapeWikiText( $heading === '' ? $words->phrase( 'footpath-demand-other' ) : $heading );
				$text .= "<p class=\"footpath-placed-group\"><bdi>$heading</bdi></p>";
			}
			$text .= '<ol>';
			foreach ( $questions as $question ) {
				$link = Placing::link( $question->title, $question->title->getText() );
				$figures = wfEscapeWikiText( $words->summary( $question->demand ) );
				$text .= "<li>$link <span class=\"footpath-placed-figures\">$figures</span></li>";
			}
			$text .= '</ol>';
		}
		return $text ?: '<p>' . wfEscapeWikiText( $words->phrase( 'footpath-demand-placed-empty' ) ) . '</p>';
	}

	private static function error( Parser $parser, Message $message ): string {
		return Placing::error( $parser, 'footpath-demand-error-category', $message );
	}
}
