<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use MediaWiki\Extension\Footpath\Faq\Setup\Namespaces;
use MediaWiki\Hook\ParserFirstCallInitHook;
use MediaWiki\Html\Html;
use MediaWiki\Parser\Parser;
use MediaWiki\Parser\PPFrame;
use MediaWiki\Title\Title;

/** The FAQ's parser functions. They show nothing but mistakes, so a page's HTML is what its author wrote. */
class MarkupHandler implements ParserFirstCallInitHook {

	private const FUNCTIONS = [
		Markup::ANSWERS, Markup::ELABORATES, Markup::REBUTS, Markup::SOURCE, Markup::RETRACTED, Markup::SOLVED,
	];

	public function __construct( private readonly Namespaces $namespaces ) {
	}

	/** @inheritDoc */
	public function onParserFirstCallInit( $parser ): void {
		foreach ( $this->namespaces->exist() ? self::FUNCTIONS : [] as $function ) {
			$parser->setFunctionHook(
				$function,
				fn ( Parser $parser, PPFrame $frame, array $nodes ) =>
					$this->note( $function, $parser, $frame, $nodes ),
				Parser::SFH_OBJECT_ARGS
			);
		}
	}

	private function note( string $function, Parser $parser, PPFrame $frame, array $nodes ): string {
		$namespace = $parser->getPage()?->getNamespace() ?? NS_SPECIAL;
		$belongs = $function === Markup::SOLVED
			? $this->namespaces->isForQuestions( $namespace )
			: $this->namespaces->isForAnswers( $namespace );
		// A page that quotes an answer by transclusion does not take on its targets.
		if ( !$belongs || $frame->isTemplate() ) {
			return '';
		}
		if ( $function === Markup::RETRACTED ) {
			$parser->getOutput()->setExtensionData( $function, true );
			return '';
		}
		$errors = '';
		foreach ( $nodes as $node ) {
			$text = trim( $frame->expand( $node ) );
			$title = Title::newFromText( $text );
			if ( $title?->canExist() && $this->suits( $function, $title->getNamespace() ) ) {
				$parser->getOutput()->appendExtensionData( $function, $title->getFullText() );
			} else {
				$parser->addTrackingCategory( 'footpath-faq-error-category' );
				$error = $parser->msg( 'footpath-faq-bad-title' )->plaintextParams( $parser->killMarkers( $text ) );
				$errors .= Html::rawElement( 'strong', [ 'class' => 'error' ], wfEscapeWikiText( $error->text() ) );
			}
		}
		return $errors;
	}

	private function suits( string $function, int $namespace ): bool {
		return match ( $function ) {
			Markup::SOURCE => true,
			Markup::ANSWERS => $this->namespaces->isForQuestions( $namespace ),
			Markup::SOLVED => $this->namespaces->isForAnswers( $namespace ),
			default => $this->namespaces->isForContributions( $namespace ),
		};
	}
}
