<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\View;

use MediaWiki\Context\IContextSource;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** The messages and addresses that every contribution on a page repeats, each worked out once. */
class Phrases {

	/** @var array<string,string> */
	private array $texts = [];
	/** @var array<string,Title> */
	private array $pages = [];

	public function __construct( private readonly IContextSource $context ) {
	}

	public function text( string $key ): string {
		$this->texts[$key] ??= $this->context->msg( $key )->text();
		return $this->texts[$key];
	}

	/** Puts HTML in place of the message's $1, $2 and so on. */
	public function html( string $key, string ...$parameters ): string {
		$replacements = [];
		foreach ( $parameters as $index => $html ) {
			$replacements['$' . ( $index + 1 )] = $html;
		}
		return strtr( htmlspecialchars( $this->text( $key ) ), $replacements );
	}

	public function url( string $specialPage, array $query = [] ): string {
		$this->pages[$specialPage] ??= SpecialPage::getTitleFor( $specialPage );
		return $this->pages[$specialPage]->getLocalURL( $query );
	}
}
