<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Config\Config;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Language\Language;
use MediaWiki\MainConfigNames;
use MediaWiki\Title\NamespaceInfo;
use MediaWiki\Title\Title;

/** The protocol's `site`. */
class SiteDescriber {

	public function __construct(
		private readonly Settings $settings,
		private readonly Config $config,
		private readonly Language $language,
		private readonly NamespaceInfo $namespaces
	) {
	}

	public function describe(): array {
		return [
			'name' => $this->config->get( MainConfigNames::Sitename ),
			'language' => $this->language->getCode(),
			'mainPage' => Title::newMainPage()->getPrefixedText(),
			'articlePath' => $this->config->get( MainConfigNames::ArticlePath ),
			'namespaces' => $this->namespaces(),
			'relatedNamespaces' => $this->settings->namespaces,
			'exclusions' => self::exclusions( wfMessage( 'footpath-exclude' )->inContentLanguage()->plain() ),
		];
	}

	/** @return array[] */
	private function namespaces(): array {
		$aliases = [];
		$canonical = array_flip( $this->namespaces->getCanonicalNamespaces() );
		foreach ( $this->language->getNamespaceAliases() + $canonical as $alias => $id ) {
			$aliases[$id][] = strtr( (string)$alias, '_', ' ' );
		}
		$namespaces = [];
		foreach ( $this->language->getFormattedNamespaces() as $id => $name ) {
			$namespaces[] = [
				'id' => $id,
				'name' => $name,
				'aliases' => array_values( array_diff( array_unique( $aliases[$id] ?? [] ), [ $name ] ) ),
				'capitalised' => $this->namespaces->isCapitalized( $id ),
			];
		}
		return $namespaces;
	}

	/**
	 * No title holds #, < or [, so comments, <pre> tags and link brackets are safe to remove.
	 *
	 * @return string[]
	 */
	private static function exclusions( string $page ): array {
		$rules = preg_replace( [ '/#.*/', '~</?pre>|\[\[:?|\]\]~', '/^\h*\*\h+/mu' ], '', $page );
		$lines = array_map( 'trim', explode( "\n", strtr( $rules, '_', ' ' ) ) );
		return array_values( array_diff( $lines, [ '' ] ) );
	}
}
