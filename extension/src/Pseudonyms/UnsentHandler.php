<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Context\RequestContext;
use MediaWiki\Permissions\Hook\TitleReadWhitelistHook;
use MediaWiki\SpecialPage\SpecialPageFactory;

/** On a private wiki, lets a form that is sent after its session has ended give the text back. */
class UnsentHandler implements TitleReadWhitelistHook {

	public function __construct( private readonly SpecialPageFactory $specialPages ) {
	}

	/** @inheritDoc */
	public function onTitleReadWhitelist( $title, $user, &$whitelisted ): void {
		$context = RequestContext::getMain();
		if (
			$title->isSpecialPage() &&
			$context->getRequest()->wasPosted() &&
			$context->getTitle()?->equals( $title ) &&
			$this->specialPages->getPage( $title->getDBkey() ) instanceof PostForm
		) {
			$whitelisted = true;
		}
	}
}
