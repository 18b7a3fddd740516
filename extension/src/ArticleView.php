<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath;

use MediaWiki\Context\IContextSource;

/** Tells a reader's view of an article from the other things that MediaWiki renders through Article::view(). */
class ArticleView {

	/** For use in the ArticleViewFooter hook, which diffs and missing or denied pages never reach. */
	public static function isOfLatestText( IContextSource $context ): bool {
		$title = $context->getTitle();
		return $context->getActionName() === 'view'
			&& !$context->getRequest()->getCheck( 'oldid' )
			&& $title->exists()
			&& !$title->isRedirect();
	}
}
