<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Api\ApiMain;
use MediaWiki\Api\ApiUsageException;
use MediaWiki\Context\DerivativeContext;
use MediaWiki\Context\IContextSource;
use MediaWiki\Message\Message;
use MediaWiki\Request\DerivativeRequest;
use MediaWiki\Title\Title;
use StatusValue;

/** Edits as the requesting user through the API, so that protection, blocks, rate limits and filters all apply. */
class OrdinaryEdit {

	/** @param array<string,string|int> $parameters Those of action=edit, without the title and token */
	public static function save(
		IContextSource $context, Title $page, Message $summary, array $parameters
	): StatusValue {
		$inner = new DerivativeContext( $context );
		$inner->setRequest( new DerivativeRequest( $context->getRequest(), $parameters + [
			'action' => 'edit',
			'title' => $page->getPrefixedText(),
			'summary' => $summary->inContentLanguage()->text(),
			'token' => $context->getCsrfTokenSet()->getToken()->toString(),
		], true ) );
		$api = new ApiMain( $inner, true );
		try {
			$api->execute();
		} catch ( ApiUsageException $refusal ) {
			return $refusal->getStatusValue();
		}
		// An extension such as a CAPTCHA refuses without an error.
		return $api->getResult()->getResultData( [ 'edit', 'result' ] ) === 'Success'
			? StatusValue::newGood()
			: StatusValue::newFatal( 'footpath-demand-edit-refused', wfEscapeWikiText( $page->getPrefixedText() ) );
	}

	/** For a link in wikitext, whose target is decoded once. */
	public static function target( Title $page ): string {
		return strtr( $page->getPrefixedText(), [ '%' => '%25' ] );
	}
}
