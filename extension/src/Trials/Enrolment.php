<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Recording\ReaderScreen;
use MediaWiki\Extension\Footpath\Recording\SourceHasher;
use MediaWiki\Extension\Footpath\Settings;

/** Decides who takes part: those whose reading would be recorded. */
class Enrolment {

	public function __construct(
		private readonly Settings $settings,
		private readonly ReaderScreen $screen,
		private readonly SourceHasher $sources,
		private readonly string $wikiSecret
	) {
	}

	public function admits( IContextSource $context ): bool {
		$user = $context->getUser();
		$request = $context->getRequest();
		return $this->settings->record
			&& $this->settings->showsTo( $user )
			&& ( ReaderScreen::isFromThisWiki( $request, $context->getConfig() ) ?? !$user->isNamed() )
			&& !$this->screen->refusalOf( $user, $request );
	}

	public function participant( Trial $trial, IContextSource $context ): ?Participant {
		if ( !$this->admits( $context ) ) {
			return null;
		}
		$user = $context->getUser();
		$key = $user->isNamed() ? Participant::keyOf( $user ) : $this->sources->hash( $context->getRequest()->getIP() );
		return new Participant( $trial, $key, $this->wikiSecret );
	}
}
