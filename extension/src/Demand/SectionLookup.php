<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Cache\LinkBatchFactory;
use MediaWiki\Extension\Footpath\Faq\Forms\Naming;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Parser\Sanitizer;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;

/** Finds the sections of a page that could become questions. */
class SectionLookup {

	private const MAX_SECTIONS = 500;
	/** Leaves room in a title for the wider characters that replace forbidden ones. */
	private const QUESTION_BYTES = 230;

	public function __construct(
		private readonly Settings $settings,
		private readonly Naming $naming,
		private readonly IConnectionProvider $databases,
		private readonly ParserOutputAccess $renderings,
		private readonly LinkBatchFactory $linkBatches
	) {
	}

	/** @return array<string,Section> By anchor, in the page's order */
	public function in( Title $page ): array {
		$rendering = $this->renderings->getParserOutput( $page->toPageRecord(), ParserOptions::newFromAnon() );
		$headings = $rendering->isOK() ? $rendering->getValue()->getTOCData()?->getSections() ?? [] : [];
		$origin = self::cut( $page->getPrefixedText(), 80 );
		$found = [];
		$uses = [];
		foreach ( array_slice( $headings, 0, self::MAX_SECTIONS ) as $heading ) {
			$words = self::cut( Sanitizer::stripAllTags( $heading->line ), self::QUESTION_BYTES );
			$question = $this->naming->question( $words )->getValue();
			// The name depends on nothing but the page, so adopting a section again finds its answer there.
			$name = self::cut( $question?->getText() ?? '', 160 ) . " ($origin";
			$uses[$name] = ( $uses[$name] ?? 0 ) + 1;
			$name .= $uses[$name] > 1 ? ", $uses[$name])" : ')';
			$answer = Title::makeTitleSafe( $this->settings->answerNamespace, $name );
			if ( $question && $answer ) {
				$found[$heading->anchor] = [ $heading->tocLevel, $question, $answer ];
			}
		}
		$this->linkBatches->newLinkBatch( [ ...array_column( $found, 1 ), ...array_column( $found, 2 ) ] )
			->setCaller( __METHOD__ )->execute();
		$serving = $this->servingAsAnswers( $page );
		$sections = [];
		foreach ( $found as $anchor => [ $depth, $question, $answer ] ) {
			$source = $page->createFragmentTarget( (string)$anchor );
			$adopted = $answer->exists() || in_array( $source->getFragment(), $serving, true );
			$sections[$anchor] = new Section( $source, $depth, $question, $answer, $adopted );
		}
		return $sections;
	}

	/** @return string[] These are known even after the page has moved */
	private function servingAsAnswers( Title $page ): array {
		return $this->databases->getReplicaDatabase()->newSelectQueryBuilder()
			->select( 'fco_section' )
			->from( 'footpath_contribution' )
			// For its index.
			->join( 'footpath_reference', null, 'frf_page = fco_page' )
			->where( [ 'frf_resolved' => $page->getId(), 'fco_source = frf_resolved' ] )
			->caller( __METHOD__ )->fetchFieldValues();
	}

	private static function cut( string $text, int $maxBytes ): string {
		return rtrim( mb_strcut( $text, 0, $maxBytes ) );
	}
}
