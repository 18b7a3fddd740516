<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Visibility;

use MediaWiki\Permissions\Authority;
use MediaWiki\Title\Title;
use MediaWiki\User\UserFactory;

/** The one test that a page passes before Footpath names it to anyone. */
class VisibilityFilter {

	public function __construct( private readonly UserFactory $users ) {
	}

	public function mayOffer( Authority $reader, Title $page ): bool {
		return !$page->isRedirect() && $this->mayName( $reader, $page );
	}

	public function mayName( Authority $reader, Title $page ): bool {
		return $page->exists() && $reader->definitelyCan( 'read', $page ) && !$this->namesHiddenUser( $page );
	}

	private function namesHiddenUser( Title $page ): bool {
		if ( !$page->inNamespaces( NS_USER, NS_USER_TALK ) ) {
			return false;
		}
		return (bool)$this->users->newFromName( explode( '/', $page->getText() )[0] )?->isHidden();
	}
}
