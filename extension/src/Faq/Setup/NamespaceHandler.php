<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Setup;

use MediaWiki\Hook\CanonicalNamespacesHook;
use MediaWiki\MediaWikiServices;

class NamespaceHandler implements CanonicalNamespacesHook {

	/** @inheritDoc */
	public function onCanonicalNamespaces( &$namespaces ): void {
		$services = MediaWikiServices::getInstance();
		// The installer and some scripts have no database to ask.
		if ( !$services->isStorageDisabled() && !defined( 'MEDIAWIKI_INSTALL' ) ) {
			$services->getService( 'Footpath.Namespaces' )->addTo( $namespaces );
		}
	}
}
