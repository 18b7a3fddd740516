<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Parser\Sanitizer;
use Wikimedia\ObjectCache\BagOStuff;
use Wikimedia\Parsoid\Utils\DOMCompat;
use Wikimedia\Parsoid\Utils\DOMUtils;

/**
 * Renders passages as a reader without an account gets them. The parser cache takes two reads for each page, so the
 * results are kept beside it, where one read gets them all. It checks no rights.
 */
class BodyLookup {

	public function __construct( private readonly ParserOutputAccess $renderings, private readonly BagOStuff $cache ) {
	}

	/**
	 * @param Passage[] $passages
	 * @return array<string,Body> By the passage's key
	 */
	public function of( array $passages ): array {
		$wanted = [];
		foreach ( $passages as $passage ) {
			$wanted[$this->cache->makeKey( 'footpath-body', $passage->key() )] = $passage;
		}
		$cached = $wanted ? $this->cache->getMulti( array_keys( $wanted ) ) : [];
		$bodies = [];
		foreach ( $wanted as $key => $passage ) {
			$bodies[$passage->key()] = isset( $cached[$key] )
				? new Body( ...$cached[$key] )
				: $this->render( $passage, $key );
		}
		return $bodies;
	}

	private function render( Passage $passage, string $key ): Body {
		$options = ParserOptions::newFromAnon();
		$status = $this->renderings->getParserOutput( $passage->page, $options );
		if ( !$status->isOK() ) {
			return new Body();
		}
		$output = $status->getValue();
		$html = $output->runOutputPipeline(
			$options,
			// A section must not lose its styles to an earlier one.
			[ 'allowTOC' => false, 'enableSectionEditLinks' => false, 'unwrap' => true, 'deduplicateStyles' => false ]
		)->getContentHolderText();
		// Drops the parser's reports, which are longer than most answers, and the gap that lines of markup leave.
		$html = trim( preg_replace( '~<!--.*?-->|^<p><br ?/?>\s*</p>~s', '', $html ) ?? $html );
		$body = new Body(
			$passage->section === '' ? $html : self::section( $html, $passage->section ),
			$output->getModules(),
			$output->getModuleStyles(),
			$output->getJsConfigVars()
		);
		// Within its own second, page_touched may not have moved for a further change.
		if ( $output->getCacheExpiry() > 0 && $passage->page->getTouched() < wfTimestampNow() ) {
			$this->cache->set( $key, (array)$body, min( $output->getCacheExpiry(), BagOStuff::TTL_DAY ) );
		}
		return $body;
	}

	/** Cut from the HTML, since a heading may come from a template. It is empty if there is no such heading. */
	private static function section( string $html, string $name ): string {
		$document = DOMUtils::parseHTML( $html );
		$anchor = Sanitizer::escapeIdForAttribute( Sanitizer::normalizeSectionNameWhitespace( $name ) );
		$node = DOMCompat::getElementById( $document, $anchor );
		while ( $node && ( !self::level( $node ) || self::level( $node->parentNode ) ) ) {
			$node = $node->parentNode;
		}
		$level = self::level( $node );
		$section = '';
		while ( ( $node = $node?->nextSibling ) && ( self::level( $node ) ?: PHP_INT_MAX ) > $level ) {
			$section .= $node->nodeType === XML_ELEMENT_NODE
				? DOMCompat::getOuterHTML( $node )
				: htmlspecialchars( $node->textContent );
		}
		return trim( $section );
	}

	/** @return int That of a heading or of its wrapper, and otherwise 0 */
	private static function level( ?object $node ): int {
		return $node?->nodeType === XML_ELEMENT_NODE && (
			preg_match( '/^h([1-6])$/i', $node->nodeName, $match ) ||
			preg_match( '/\bmw-heading([1-6])\b/', $node->getAttribute( 'class' ) ?? '', $match )
		) ? (int)$match[1] : 0;
	}
}
