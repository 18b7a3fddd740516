<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\ForYou\RequestLimiter;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Service\ServiceConnection;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Html\Html;
use MediaWiki\Title\Title;

/** The questions and pages that are like what a reader is about to ask. There are none while the service is away. */
class SimilarLookup {

	private const SHOWN = 5;
	/** Some may be hidden from the reader. */
	private const ASKED = 10;
	private const MAX_CHARACTERS = 2000;

	public function __construct(
		private readonly ServiceConnection $connection,
		private readonly PageFinder $finder,
		private readonly RequestLimiter $limiter
	) {
	}

	/** @return array<string,Title[]> Under `questions` and `pages`, where there are any */
	public function to( IContextSource $context, string $text ): array {
		if ( trim( $text ) === '' || !$this->limiter->admits( $context->getUser(), $context->getRequest() ) ) {
			return [];
		}
		$lists = $this->connection->ask(
			'/similar',
			[ 'text' => mb_substr( $text, 0, self::MAX_CHARACTERS ), 'limit' => self::ASKED ],
			static fn ( JsonFields $answer ) => [
				'questions' => $answer->pageIds( 'questions', self::ASKED ),
				'pages' => $answer->pageIds( 'pages', self::ASKED ),
			]
		) ?? [];
		return array_filter( array_map( fn ( array $pageIds ) => array_column(
			array_slice( $this->finder->toOffer( $context->getAuthority(), $pageIds ), 0, self::SHOWN ),
			'title'
		), $lists ) );
	}

	/** The links open beside the form, which keeps its text. */
	public function html( IContextSource $context, string $text ): string {
		$html = '';
		foreach ( $this->to( $context, $text ) as $list => $titles ) {
			$items = array_map( static fn ( Title $title ) => Html::rawElement( 'li', [], Html::rawElement(
				'a',
				[ 'href' => $title->getLocalURL(), 'target' => '_blank' ],
				Html::element( 'bdi', [], $list === 'questions' ? $title->getText() : $title->getPrefixedText() )
			) ), $titles );
			$html .= Html::element( 'strong', [], $context->msg( "footpath-ask-similar-$list" )->text() )
				. Html::rawElement( 'ul', [], implode( $items ) );
		}
		return $html;
	}
}
