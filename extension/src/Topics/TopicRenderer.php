<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Extension\Footpath\Demand\ListRenderer;
use MediaWiki\Extension\Footpath\Visibility\NamedPage;
use MediaWiki\Html\Html;
use MediaWiki\Message\Message;

/** The parts that Special:Topics is made of. A key is the end of a message's key `footpath-topics-…`. */
class TopicRenderer {

	public function __construct( public readonly ListRenderer $lists, public readonly Tree $tree ) {
	}

	public function message( string $key ): Message {
		return $this->lists->context->msg( "footpath-topics-$key" );
	}

	public function heading( string $key ): string {
		return Html::element( 'h2', [], $this->message( $key )->text() );
	}

	public function note( string $html ): string {
		return "<p class=\"footpath-topics-note\">$html</p>";
	}

	public function details( string $key, string $html, bool $open = false ): string {
		$summary = Html::element( 'summary', [], $this->message( $key )->text() );
		$attributes = [ 'class' => 'footpath-topics-details', 'open' => $open ];
		return Html::rawElement( 'details', $attributes, $summary . $html );
	}

	public function link( Topic $topic ): string {
		$name = Html::element( 'bdi', [], $this->tree->name( $topic ) );
		return Html::rawElement( 'a', [ 'href' => Topic::specialPage( $topic->id )->getLocalURL() ], $name );
	}

	public function size( Topic $topic ): string {
		return $this->message( 'size' )->numParams( $topic->pages )->escaped();
	}

	/** @param Topic[] $topics */
	public function chips( string $key, array $topics ): string {
		$choices = array_map(
			fn ( Topic $topic ) => [ Topic::specialPage( $topic->id ), $this->tree->name( $topic ), false ], $topics
		);
		return $topics
			? $this->heading( $key ) . $this->lists->choices( 'footpath-faq-groups', "footpath-topics-$key", $choices )
			: '';
	}

	/** @param NamedPage[] $pages */
	public function pages( array $pages, bool $questions ): string {
		return $this->lists->list( array_map( fn ( NamedPage $page ) => $this->lists->item(
			$this->lists->link( $page->title, !$questions ),
			$page->description === '' ? '' : Html::element( 'bdi', [], $page->description )
		), $pages ), 'footpath-topics-no-pages' );
	}
}
