<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\ArticleView;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Html\Html;
use MediaWiki\MediaWikiServices;
use MediaWiki\Page\Hook\ArticleViewHeaderHook;
use MediaWiki\Title\Title;

/** Puts the importance at the top of a question's page, outside the parser output. */
class QuestionViewHandler implements ArticleViewHeaderHook {

	public function __construct( private readonly Settings $settings, private readonly Tables $tables ) {
	}

	/** @inheritDoc */
	public function onArticleViewHeader( $article, &$outputDone, &$pcache ): void {
		$context = $article->getContext();
		$title = $article->getTitle();
		if ( !$this->isQuestion( $title ) || !ArticleView::isOfLatestText( $context ) ) {
			return;
		}
		// Fetched here so that the views of other pages are spared building them.
		$services = MediaWikiServices::getInstance();
		$out = $context->getOutput();
		if ( $services->getService( 'Footpath.QuestionRanking' )->isRetired( $title->getId() ) ) {
			$out->addModuleStyles( 'mediawiki.codex.messagebox.styles' );
			$out->addHTML( Html::noticeBox( $context->msg( 'footpath-demand-retired' )->parse(), 'footpath-retired' ) );
		}
		$out->addHTML( $services->getService( 'Footpath.ImportancePanel' )->html( $context, $title ) );
	}

	private function isQuestion( Title $title ): bool {
		return $this->settings->faq
			&& $title->getNamespace() === $this->settings->questionNamespace
			&& $this->tables->exist();
	}
}
