<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use MediaWiki\Extension\Footpath\ArticleView;
use MediaWiki\Html\Html;
use MediaWiki\MediaWikiServices;
use MediaWiki\Output\Hook\OutputPageBeforeHTMLHook;
use MediaWiki\Output\OutputPage;
use MediaWiki\Page\Hook\ArticleViewFooterHook;
use MediaWiki\Page\Hook\ArticleViewHeaderHook;
use MediaWiki\SpecialPage\SpecialPage;

/**
 * Adds "Comment" and the counts to a page and its headings, and the actions on a topic to a talk page's. They stay
 * outside the parser output, and apart from the edit links, which a protected page does not have.
 */
class LinksHandler implements ArticleViewFooterHook, ArticleViewHeaderHook, OutputPageBeforeHTMLHook {

	private const COUNTS = 'footpath-comment-counts';
	private const ACTIONS = 'footpath-topic-actions';

	/** @inheritDoc */
	public function onArticleViewHeader( $article, &$outputDone, &$pcache ): void {
		$context = $article->getContext();
		$comments = $context->getConfig()->get( 'FootpathComments' );
		$page = $article->getTitle();
		if ( ( !$comments && !$context->getConfig()->get( 'FootpathPseudonyms' ) )
			|| !ArticleView::isOfLatestText( $context ) || $context->getRequest()->getCheck( 'diff' )
		) {
			return;
		}
		// Fetched here so that a wiki with both features off is spared building them.
		$services = MediaWikiServices::getInstance();
		$out = $context->getOutput();
		if ( $page->isTalkPage() ) {
			$out->setProperty( self::ACTIONS, array_keys( array_filter( [
				'Reply' => $services->getService( 'Footpath.PseudonymPolicy' )->offersTo( $context->getUser() ),
				'PromoteComment' => $comments && $context->getUser()->isNamed()
					&& $services->getService( 'Footpath.Settings' )->faq,
			] ) ) );
		} elseif ( $comments && $page->canHaveTalkPage() ) {
			$counts = $services->getService( 'Footpath.CountLookup' )->of( $page, $context->getAuthority() );
			$out->setProperty( self::COUNTS, $counts );
			$out->addModuleStyles( 'ext.footpath.threads' );
		}
	}

	/** @inheritDoc */
	public function onOutputPageBeforeHTML( $out, &$text ): void {
		$counts = $out->getProperty( self::COUNTS );
		$actions = $out->getProperty( self::ACTIONS );
		if ( $counts !== null ) {
			$text = Headings::annotate( $text, static fn ( string $anchor ) =>
				self::group( self::commentLinks( $out, $anchor, $counts[$anchor] ?? 0 ) ) );
		} elseif ( $actions ) {
			$out->addModuleStyles( 'ext.footpath.threads' );
			if ( in_array( 'Reply', $actions, true ) ) {
				$out->addModules( 'ext.footpath.reply' );
			}
			$text = Headings::annotate( $text, static fn ( string $anchor, int $level ) => $level === 2
				? self::group( array_map( static fn ( string $action ) => self::link(
					$out, $action, [ 'topic' => $anchor ], 'footpath-topic-' . strtolower( $action )
				), $actions ) )
				: '' );
		}
	}

	/** @inheritDoc */
	public function onArticleViewFooter( $article, $patrolFooterShown ): void {
		$out = $article->getContext()->getOutput();
		$counts = $out->getProperty( self::COUNTS );
		$out->setProperty( self::COUNTS, null );
		$out->setProperty( self::ACTIONS, null );
		if ( $counts !== null ) {
			$links = implode( ' ', self::commentLinks( $out, '', array_sum( $counts ) ) );
			$out->addHTML( Html::rawElement( 'div', [ 'class' => 'footpath-comments-page noprint' ], $links ) );
		}
	}

	/** @return string[] */
	private static function commentLinks( OutputPage $out, string $anchor, int $count ): array {
		$comment = $anchor === ''
			? self::link( $out, 'Comment', [], 'footpath-comment-page' )
			: self::link( $out, 'Comment', [ 'section' => $anchor ], 'footpath-comment-section' );
		if ( !$count ) {
			return [ $comment ];
		}
		// The fragment is the id that the link back gives to the section's first topic.
		$talk = $out->getTitle()->getTalkPageIfDefined()
			->createFragmentTarget( $anchor === '' ? '' : Topics::id( $anchor ) );
		return [ Html::element(
			'a',
			[ 'class' => 'footpath-comment-count', 'href' => $talk->getLinkURL() ],
			$out->msg( 'footpath-comment-count' )->numParams( $count )->text()
		), $comment ];
	}

	/** @param string $key The message, which is also the link's class */
	private static function link( OutputPage $out, string $special, array $query, string $key ): string {
		$url = SpecialPage::getTitleFor( $special )
			->getLocalURL( [ 'page' => $out->getTitle()->getPrefixedDBkey() ] + $query );
		$label = $out->msg( $key )->text();
		return Html::element( 'a', [ 'class' => $key, 'href' => $url, 'rel' => 'nofollow' ], $label );
	}

	private static function group( array $links ): string {
		return Html::rawElement( 'span', [ 'class' => 'footpath-comments noprint' ], implode( ' ', $links ) );
	}
}
