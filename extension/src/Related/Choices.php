<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use MediaWiki\Parser\ParserOutput;

/** What editors decided in a page's wikitext. It travels with the parser output, so it costs a view no query. */
class Choices {

	public const PINS = 'footpath-pins';
	public const VETOES = 'footpath-vetoes';
	public const BOX_OFF = 'nofootpath';

	private const MAX_VETOES = 200;

	/**
	 * @param string[] $pins Full titles, in order
	 * @param string[] $vetoes Full titles
	 */
	public function __construct(
		public readonly array $pins = [],
		public readonly array $vetoes = [],
		public readonly bool $boxOff = false
	) {
	}

	public static function in( ParserOutput $output ): self {
		// PHP turns a key such as "1984" into a number.
		$titles = static fn ( string $key, int $max ) =>
			array_map( 'strval', array_slice( array_keys( $output->getExtensionData( $key ) ?? [] ), 0, $max ) );
		return new self(
			$titles( self::PINS, BoxComposer::MAX_LENGTH ),
			$titles( self::VETOES, self::MAX_VETOES ),
			$output->getPageProperty( self::BOX_OFF ) !== null
		);
	}

	public function isEmpty(): bool {
		return !$this->pins && !$this->vetoes && !$this->boxOff;
	}
}
