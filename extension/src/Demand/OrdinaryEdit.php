<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\InnerApi;
use MediaWiki\Message\Message;
use MediaWiki\Title\Title;
use StatusValue;

/** An edit that a tool makes under its user's own name. */
class OrdinaryEdit {

	/** @param array<string,string|int> $parameters Those of action=edit, without the title and token */
	public static function save(
		IContextSource $context, Title $page, Message $summary, array $parameters
	): StatusValue {
		$status = InnerApi::save( $context, $parameters + [
			'title' => $page->getPrefixedText(),
			'summary' => $summary->inContentLanguage()->text(),
		] );
		if ( !$status->isOK() ) {
			return $status;
		}
		// An extension such as a CAPTCHA refuses without an error.
		return $status->getValue()['edit']['result'] === 'Success'
			? StatusValue::newGood()
			: StatusValue::newFatal( 'footpath-demand-edit-refused', wfEscapeWikiText( $page->getPrefixedText() ) );
	}

	/** For a link in wikitext, whose target is decoded once. */
	public static function target( Title $page ): string {
		return strtr( $page->getPrefixedText(), [ '%' => '%25' ] );
	}
}
