<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use HtmlArmor;
use MediaWiki\Html\Html;
use MediaWiki\Linker\Hook\HtmlPageLinkRendererEndHook;
use MediaWiki\Title\Title;

/** Shows the owner's name in links to a claimed pseudonym. */
class ClaimHandler implements HtmlPageLinkRendererEndHook {

	public function __construct( private readonly ClaimLookup $claims ) {
	}

	/**
	 * The link keeps its target, by which DiscussionTools knows a comment.
	 *
	 * @inheritDoc
	 */
	public function onHtmlPageLinkRendererEnd( $linkRenderer, $target, $isKnown, &$text, &$attribs, &$ret ): void {
		if ( !$target->inNamespace( NS_USER ) || $target->isExternal() ) {
			return;
		}
		$name = $target->getText();
		$claimant = $this->claims->claimantOf( $name );
		if ( $claimant === null || strip_tags( HtmlArmor::getHtml( $text ) ?? '' ) !== $name ) {
			return;
		}
		$classes = array_diff( explode( ' ', implode( ' ', (array)( $attribs['class'] ?? [] ) ) ), [ 'new', '' ] );
		$html = Html::element( 'bdi', [], $claimant );
		// A log must not seem to say that the member was blocked, when it was the pseudonym.
		$text = new HtmlArmor( in_array( 'mw-userlink', $classes, true )
			? wfMessage( 'footpath-claimed-link' )->rawParams( $html, Html::element( 'bdi', [], $name ) )->escaped()
			: $html );
		$attribs['class'] = implode( ' ', [ ...$classes, 'footpath-claimed' ] );
		$attribs['href'] = Title::newFromLinkTarget( $target )->getLinkURL();
		$attribs['title'] = Title::newFromLinkTarget( $target )->getPrefixedText();
	}
}
