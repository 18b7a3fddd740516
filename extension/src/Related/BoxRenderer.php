<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Related;

use HtmlArmor;
use MediaWiki\Html\Html;
use MediaWiki\Linker\LinkRenderer;
use MediaWiki\SpecialPage\SpecialPage;
use MessageLocalizer;

/** Entries as HTML, for the box and for the sidebar. */
class BoxRenderer {

	/** @var array<string,string> */
	private array $reasons = [];

	/** @param array<int,string> $topics The names of those to link to, by id */
	public function __construct(
		private readonly LinkRenderer $links,
		private readonly MessageLocalizer $messages,
		private readonly bool $preview,
		private readonly array $topics
	) {
	}

	/**
	 * @param Entry[] $entries
	 * @param array{lang:string,dir:string} $language The interface's, which the skin may not set around the box
	 */
	public function box( array $entries, array $language ): string {
		$heading = Html::element( 'h2', [ 'id' => 'footpath-box-heading' ], $this->text( 'footpath-box-heading' ) );
		$note = self::isAutomatic( $entries )
			? Html::element( 'span', [ 'class' => 'footpath-box-note' ], $this->text( 'footpath-box-automatic' ) )
			: '';
		if ( $this->preview ) {
			$label = $this->text( 'footpath-box-preview' );
			$note .= Html::element( 'span', [ 'class' => 'footpath-box-preview' ], $label );
		}
		foreach ( $this->topicLinks() as [ 'href' => $address, 'text' => $label ] ) {
			$note .= Html::element( 'a', [ 'class' => 'footpath-box-topic', 'href' => $address ], $label );
		}
		return Html::rawElement(
			'nav',
			[ 'class' => 'footpath-box noprint', 'aria-labelledby' => 'footpath-box-heading' ] + $language,
			Html::rawElement( 'div', [ 'class' => 'footpath-box-header' ], $heading . $note )
				. Html::rawElement( 'ul', [], implode( array_map( $this->item( ... ), $entries ) ) )
		);
	}

	/**
	 * @param Entry[] $entries
	 * @return array<string,array[]> One section, under the key of its heading's message
	 */
	public function sidebar( array $entries ): array {
		$heading = match ( true ) {
			$this->preview => 'footpath-sidebar-preview',
			self::isAutomatic( $entries ) => 'footpath-sidebar',
			default => 'footpath-sidebar-pinned',
		};
		$links = array_map( fn ( Entry $entry ) => [
			'id' => "n-footpath-$entry->pageId",
			'href' => $entry->title()->getLinkURL(),
			// Skins take only plain text here, so isolate characters stand in for <bdi>.
			'text' => "\u{2068}{$entry->title()->getPrefixedText()}\u{2069}",
			'title' => trim( "$entry->description\n{$this->reason( $entry )}" ),
			'data-footpath' => $entry->pageId,
		], $entries );
		return [ $heading => [ ...$links, ...$this->topicLinks() ] ];
	}

	/** @return array[] */
	private function topicLinks(): array {
		return array_map( fn ( int $id, string $name ) => [
			'id' => "n-footpath-topic-$id",
			'href' => SpecialPage::getTitleFor( 'Topics', (string)$id )->getLocalURL(),
			'text' => $this->messages->msg( 'footpath-topics-box' )->plaintextParams( "\u{2068}$name\u{2069}" )->text(),
		], array_keys( $this->topics ), $this->topics );
	}

	private function item( Entry $entry ): string {
		$name = new HtmlArmor( Html::element( 'bdi', [], $entry->title()->getPrefixedText() ) );
		// makeKnownLink() would look each page up again.
		$html = $this->links->makePreloadedLink( $entry->title(), $name, '', [ 'data-footpath' => $entry->pageId ] );
		if ( $entry->description !== '' ) {
			$html .= Html::element( 'bdi', [ 'class' => 'footpath-box-description' ], $entry->description );
		}
		$html .= Html::element( 'span', [ 'class' => 'footpath-box-reason' ], $this->reason( $entry ) );
		return "<li>$html</li>";
	}

	private function reason( Entry $entry ): string {
		$reason = $entry->reason->value;
		$this->reasons[$reason] ??= $this->text( "footpath-reason-$reason" );
		return $this->reasons[$reason];
	}

	private function text( string $key ): string {
		return $this->messages->msg( $key )->text();
	}

	/** @param Entry[] $entries */
	private static function isAutomatic( array $entries ): bool {
		return end( $entries )->reason !== Reason::Editors;
	}
}
